"""From librusec's download to its contexts and statistics, with each stage killed once.

A loopback server has copies of the project's corpus in librusec's format, of over 2 GB in all. A
passage that is printed twice counts once, so the contexts must be those of one copy.
"""

import gzip
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

from polysem.core.files import file_sha256, write_lines
from polysem.core.passes import SAVE_SECONDS
from polysem.io.corpus import CorpusParams
from polysem.papers.centerword.statistics import WordStatistics

LEAST_BYTES, NAME = 1 << 31, "librusec_fb2.plain.gz"
CONTEXTS, STATISTICS = "data/contexts.parquet", "models/word_statistics.parquet"


def serve(file: Path) -> str:
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            start = int(re.sub(r"\D", "", self.headers.get("Range", "0")))
            self.send_response(206 if start else 200)
            self.send_header("Content-Length", str(file.stat().st_size - start))
            self.end_headers()
            print(f"  the server sends from byte {start:,}", flush=True)
            with file.open("rb") as stream, suppress(ConnectionError):
                stream.seek(start)
                shutil.copyfileobj(stream, self.wfile)

        def log_message(self, *_: object) -> None:
            pass

    server = HTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_port}/{NAME}"


def stage(folder: Path, command: str, kill: Callable[[float], bool] | None = None) -> None:
    """`kill` takes the seconds since the start."""
    settings = {"PYTHONPATH": str(Path.cwd()), "POLYSEM_CACHE": str(folder / "cache")}
    start, log = time.monotonic(), folder / "log"
    with log.open("w") as out:
        job = subprocess.Popen(
            [sys.executable, "-m", *f"stages.{command}".split()],
            cwd=folder,
            env=os.environ | settings,
            stderr=out,
            start_new_session=True,
        )
    while job.poll() is None:
        if kill and kill(time.monotonic() - start):
            os.killpg(job.pid, signal.SIGKILL)
        time.sleep(0.1)
    if job.returncode != (-signal.SIGKILL if kill else 0):
        sys.exit(f"{command} ended with {job.returncode}: {log.read_text()[-500:]}")
    notes = re.findall("going on .*", log.read_text())
    outcome = "killed" if kill else ", ".join(["done", *notes])
    print(f"{command.split()[0]:<20}{time.monotonic() - start:6.0f} s  {outcome}", flush=True)


def main() -> None:
    with tempfile.TemporaryDirectory(dir=Path("data").resolve()) as name:
        folder, corpus = Path(name), Path(name, CorpusParams.load().path)
        corpus.mkdir(parents=True)
        shutil.copy("params.yaml", folder)
        shutil.copytree("data/russe", folder / "data/russe")
        with gzip.open(corpus / NAME, "wt", 0, encoding="utf-8") as out:
            out.writelines(
                f"{n}.fb2 {book}\n" for n, book in enumerate(CorpusParams.load().books())
            )
        for command in ("extract_contexts", "word_statistics"):
            stage(folder, command)
        contexts, once = file_sha256(folder / CONTEXTS), WordStatistics.load(folder / STATISTICS)

        served, copy = folder / "served.gz", (corpus / NAME).read_bytes()
        with served.open("wb") as file:
            file.writelines([copy] * (copies := -(-LEAST_BYTES // len(copy))))
        print(f"{copies} copies, {served.stat().st_size / 1e9:.2f} GB", flush=True)
        header = "source\tpath\tbytes\tsha256\turl\tzip_member"
        write_lines(folder / "sources.tsv", [header, f"librusec\t{NAME}\t\t\t{serve(served)}\t"])

        def is_half_loaded(_: float) -> bool:
            return any(f.stat().st_size > LEAST_BYTES / 2 for f in folder.glob("cache/**/*.part"))

        def has_saved(seconds: float) -> bool:
            return seconds > SAVE_SECONDS + 15

        for command, kill in {
            f"download sources.tsv librusec {corpus.relative_to(folder)}": is_half_loaded,
            "extract_contexts": has_saved,
            "word_statistics": has_saved,
        }.items():
            stage(folder, command, kill)
            stage(folder, command)
        counted = WordStatistics.load(folder / STATISTICS).frequency
        checks = {
            "download": file_sha256(corpus / NAME) == file_sha256(served),
            "contexts": file_sha256(folder / CONTEXTS) == contexts,
            "statistics": all(counted[word] == copies * n for word, n in once.frequency.items()),
        }
    print(", ".join(f"{name}: {'right' if is_ else 'WRONG'}" for name, is_ in checks.items()))
    sys.exit(not all(checks.values()))


if __name__ == "__main__":
    main()
