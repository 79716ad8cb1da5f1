"""The secret, odd requests, and what the server leaves on disk."""

import asyncio
import socket
import stat
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import ExitStack, closing, contextmanager

import httpx
import pytest
from support import client_of, served

from polysem.core.files import scratch, sweep
from polysem.core.progress import steps
from polysem.server.api import ApiHandlers
from polysem.server.batcher import Batcher

ANONYMOUS = {"authorization": ""}


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    return tmp_path_factory.mktemp("data") / "store"


@pytest.fixture(scope="module")
def client(serve, store):
    with serve(store=store) as http:
        yield http


@contextmanager
def begun(client, line, body, length):
    """A request that is left before its answer."""
    head = f"{line} HTTP/1.1\r\nhost: localhost\r\ncontent-length: {length}\r\n"
    with closing(socket.create_connection(("127.0.0.1", client.base_url.port))) as connection:
        token = client.headers["authorization"]
        connection.sendall(f"{head}authorization: {token}\r\n\r\n{body}".encode())
        yield


def wait_for(condition):
    for _ in range(3000):
        if condition():
            return
        time.sleep(0.01)
    pytest.fail("it did not happen")


def test_the_workbench_needs_the_secret_and_the_api_does_not(client):
    for path in ("/", "/work/about", "/work/export/table.tsv?word=a", "/work/about?token=é"):
        assert client.get(path, headers=ANONYMOUS).status_code == 401
    assert (
        client.put("/work/files?batch=a&name=a.txt", content="a", headers=ANONYMOUS).status_code
        == 401
    )
    for path in ("/health", "/openapi.json"):
        assert client.get(path, headers=ANONYMOUS).status_code == 200
    assert client.post("/v1/embed", json=[], headers=ANONYMOUS).json() == []
    token = client.headers["authorization"].split()[1]
    page = client.get(f"/?token={token}", headers=ANONYMOUS)
    assert (page.status_code, token in page.text, dict(client.cookies)) == (200, False, {})


@pytest.mark.parametrize("typed", ["a+b/c=", "a%2Bb%2Fc%3D"])
def test_a_token_with_a_plus(serve, tmp_path, typed):
    with serve(store=tmp_path, token="a+b/c=") as client:
        assert client.get(f"/?token={typed}", headers=ANONYMOUS).status_code == 200


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/v1/disambiguate", r'{"text": "We sat on the bank \ud83d.", "word": "bank"}'),
        ("/v1/disambiguate", r'{"texts": ["A \ud83d"]}'),
        ("/v1/induce", r'[{"word": "bank", "contexts": ["\ud83d"]}]'),
        ("/v1/embed", r'{"\ud83d": 1}'),
        ("/work/open", r'{"word": "bank", "by": "\ud83d"}'),
    ],
)
def test_a_lone_surrogate_is_named(client, path, body):
    answer = client.post(path, content=body)
    assert (answer.status_code, r"surrogate '\ud83d'" in answer.json()["detail"]) == (400, True)


def test_a_refusal_is_as_the_schema_has_it(client):
    schema = client.get("/openapi.json").json()
    for name in ("disambiguate", "compare", "induce", "embed"):
        declared = schema["paths"][f"/v1/{name}"]["post"]["responses"]["422"]["content"]
        kind = declared["application/json"]["schema"]["$ref"].split("/")[-1]
        assert schema["components"]["schemas"][kind]["properties"]["detail"]["type"] == "string"
        answer = client.post(f"/v1/{name}", content="")
        assert (answer.status_code, type(answer.json()["detail"])) == (422, str)


@pytest.mark.parametrize(
    ("name", "kept"),
    [
        ("語" * 120 + ".txt", "語" * 65 + ".txt"),
        ("a’s, b.txt", "a’s, b.txt"),
        ("a\0\n.txt", "a__.txt"),
    ],
    ids=["long", "marks", "control"],
)
def test_an_upload_with_an_odd_name_is_kept_and_private(client, store, name, kept):
    assert client.drop({name: "A bank."}, mode="new")["result"]["about"]["source"] == kept
    [file] = store.rglob(kept)
    paths = file, store / "latest.txt", file.parent, store
    assert [stat.S_IMODE(path.stat().st_mode) for path in paths] == [0o600, 0o600, 0o700, 0o700]
    assert list(store.rglob(".*")) == []


def test_a_dropped_folder_does_not_take_the_place_of_the_store(client):
    answer = client.drop({"store/a.txt": "A bank."}, mode="new")
    assert answer["result"]["about"]["source"] == "store_"


def test_an_abandoned_upload_leaves_nothing(client, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with begun(client, "PUT /work/files?batch=a&name=a.txt", "A bank.", 1000):
        wait_for(lambda: list(tmp_path.glob("*/a.txt")))
    wait_for(lambda: not list(tmp_path.iterdir()))


def test_a_folder_in_use_is_not_swept(tmp_path):
    with scratch(tmp_path) as folder:
        sweep(tmp_path)
        assert folder.is_dir()
    assert list(tmp_path.iterdir()) == []


@pytest.mark.slow
def test_a_new_start_removes_what_a_kill_left(space, tmp_path, monkeypatch):
    (temporary := tmp_path / "tmp").mkdir()
    monkeypatch.setenv("TMPDIR", str(temporary))
    command = sys.executable, "-m", "polysem", "serve", "--store", tmp_path / "store"
    with ExitStack() as later, served(*command) as first, client_of(first) as web:
        later.enter_context(begun(web, "PUT /work/files?batch=a&name=a.txt", "A bank.", 1000))
        wait_for(lambda: list(temporary.rglob("a.txt")))
    with subprocess.Popen([*command, "--port", "0"], stderr=subprocess.PIPE, text=True) as server:
        second = next(line for line in server.stderr if "http://" in line).split()[-1]
        try:
            status = httpx.get(second, trust_env=False, timeout=60).status_code
        finally:
            server.terminate()
    assert (status, first.split("=")[1] in second) == (200, False)
    assert list(tmp_path.glob("*/*")) == []


def test_a_request_whose_client_has_gone_is_not_computed(serve, tmp_path, monkeypatch):
    words, gate, asks, ask = [], threading.Event(), [], Batcher.ask

    def embed(_, asked):
        words.extend(body.word for body in asked)
        gate.wait(60)
        return [{} for _ in asked]

    def noted(*given):
        async def asking():
            asks.append(asyncio.current_task())
            return await ask(*given)

        return asking()

    monkeypatch.setattr(ApiHandlers, "embed", embed)
    monkeypatch.setattr(Batcher, "ask", noted)
    first, second, third = (f'{{"word": "{word}", "text": "a"}}' for word in "abc")
    with serve(store=tmp_path) as client, begun(client, "POST /v1/embed", first, len(first)):
        wait_for(lambda: words)
        with begun(client, "POST /v1/embed", second, len(second)):
            wait_for(lambda: len(asks) == 2)
        wait_for(asks[1].cancelled)
        gate.set()
        assert client.post("/v1/embed", content=third).status_code == 200
    assert words == ["a", "c"]


def test_work_that_has_begun_stops_when_nobody_waits():
    done, queue, gate = [], Batcher(), threading.Event()

    def work(items):
        for item in steps("encode", items):
            done.append(item)
            gate.wait(60)
        return items

    async def run():
        task = asyncio.create_task(queue.ask(work, [1, 2, 3]))
        await asyncio.to_thread(wait_for, lambda: done)
        task.cancel()
        await asyncio.wait([task])
        gate.set()
        return await queue.ask(work, [4])

    assert (asyncio.run(run()), done) == ([4], [1, 4])
