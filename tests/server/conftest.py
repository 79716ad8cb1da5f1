import secrets
import threading
import time
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import pytest
import uvicorn
from support import client_of

from polysem.core.locations import mirror_dir
from polysem.server.running import Settings, create_app

MONEY = [
    "The bank raised its interest rates.",
    "She keeps her savings in a bank.",
    "Two banks refused him a loan <img src=x onerror=alert(1)></script>.",
    "The bank lends money to farmers.",
]
RIVER = [
    "Reeds grew on the far bank of the river.",
    "We fished from the muddy bank of the river.",
    "The stream burst its banks in May.",
    "Willows line the bank of both rivers.",
]


@pytest.fixture(scope="session")
def space(default_space):
    if not mirror_dir():
        pytest.skip("needs WordNet: set POLYSEM_MIRROR")
    return default_space


@pytest.fixture
def books(tmp_path):
    for folder, texts in {"city": MONEY, "country": RIVER}.items():
        Path(tmp_path, "books", folder).mkdir(parents=True)
        for number, text in enumerate(texts):
            Path(tmp_path, "books", folder, f"{number}.txt").write_text(f"A title.\n\n{text}\n")
    return tmp_path / "books"


def finished(client, path, **body):
    """A job's last answer."""
    job = f"/work/jobs/{client.post(path, json=body).json()['job']}"
    while (answer := client.get(job).json())["status"] in ("waiting", "running"):
        time.sleep(0.01)
    return answer


def dropped(client, files, **options):
    batch = options.pop("batch", secrets.token_hex(4))
    for name, content in files.items():
        client.put("/work/files", params={"batch": batch, "name": name}, content=content)
    return finished(client, "/work/take", batch=batch, **options)


@contextmanager
def served(space, **settings):
    """A client of a real server on a loopback port, in this process."""
    app = create_app(Settings(model=space, **settings))
    server = uvicorn.Server(uvicorn.Config(app, host="127.0.0.1", port=0, log_level="critical"))
    (thread := threading.Thread(target=server.run, daemon=True)).start()
    while not server.started:
        time.sleep(0.01)
    port = server.servers[0].sockets[0].getsockname()[1]
    try:
        address = f"http://127.0.0.1:{port}/?token={app.state.token}"
        with client_of(address) as client:
            client.address = address
            client.job, client.drop = partial(finished, client), partial(dropped, client)
            yield client
    finally:
        server.should_exit = True
        thread.join()


@pytest.fixture(scope="session")
def serve(space):
    return lambda **settings: served(space, **settings)
