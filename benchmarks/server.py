"""The API beside the Python call, 16 clients beside one, and its memory over 10,000 requests."""

import http.client
import json
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pandas as pd

from benchmarks.measure import show_ratio
from polysem import Disambiguator

CLIENTS, SENTENCES, REQUESTS = 16, 320, 10_000


def ask(port: int, bodies: Sequence[dict[str, str]], clients: int = 1) -> float:
    """The seconds that it takes."""

    def client(share: Sequence[dict[str, str]]) -> None:
        with closing(http.client.HTTPConnection("127.0.0.1", port)) as connection:
            for body in share:
                connection.request("POST", "/v1/disambiguate", json.dumps(body).encode())
                if (answer := connection.getresponse()).read() and answer.status != 200:
                    raise RuntimeError(f"the status is {answer.status}")

    start = time.perf_counter()
    with ThreadPoolExecutor(clients) as pool:
        list(pool.map(client, [bodies[n::clients] for n in range(clients)]))
    return time.perf_counter() - start


def main() -> None:
    texts = pd.read_parquet("data/english/all_words.parquet")["text"].unique()[:SENTENCES]
    model, bodies = Disambiguator(), [{"text": text} for text in texts]
    with tempfile.TemporaryDirectory() as store:
        command = [sys.executable, "-P", "-m", "polysem", "serve", "--port", "0", "--store", store]
        server = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
        try:
            address = next(line for line in server.stderr or [] if "http://" in line)
            port = int(re.findall(r":(\d+)/", address)[0])
            ask(port, bodies, CLIENTS)
            list(model.stream(texts))
            served = called = 0.0
            for first in range(0, SENTENCES, 40):  # in turns, so that both meet the same noise
                served += ask(port, bodies[first : first + 40])
                start = time.perf_counter()
                for text in texts[first : first + 40]:
                    model.disambiguate(text)
                called += time.perf_counter() - start
            print(f"a sentence: {1000 * called / SENTENCES:.1f} ms from Python")
            show_ratio("a request, over the Python call", served / called)
            show_ratio(
                f"{CLIENTS} clients' throughput, over one's", served / ask(port, bodies, CLIENTS)
            )
            for done in range(0, REQUESTS, REQUESTS // 5):
                short = [
                    {"text": f"Bank {done + n}.", "word": "bank"} for n in range(REQUESTS // 5)
                ]
                ask(port, [body | {"language": "en"} for body in short], CLIENTS)
                [size] = re.findall(
                    r"VmRSS:\s+(\d+)", Path(f"/proc/{server.pid}/status").read_text()
                )
                print(
                    f"after {done + len(short):,} more requests: {int(size) / 1024:.0f} MB",
                    flush=True,
                )
        finally:
            server.terminate()
            server.wait()


if __name__ == "__main__":
    main()
