"""An encoder whose weights come in shards, from a hub on this machine."""

import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from huggingface_hub import constants

from polysem.core.errors import PolysemError
from polysem.encoder.pretrained import Pretrained

COMMIT, SHARDS = "a" * 40, ["model-1.safetensors", "model-2.safetensors"]
INDEX = json.dumps({"weight_map": dict(zip("ab", SHARDS, strict=True))})


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        body = self.server.files.get(self.path.rpartition("/")[2], "").encode()
        self.send_response(200 if body else 404 if "model.safetensors" in self.path else 403)
        self.send_header("X-Error-Code", "" if body else "EntryNotFound")
        self.send_header("X-Repo-Commit", COMMIT)
        self.send_header("ETag", hashlib.sha256(body).hexdigest())
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        return body

    def do_GET(self):
        self.server.fetched.append(self.path.rpartition("/")[2])
        self.wfile.write(self.do_HEAD())

    def log_message(self, *_):
        pass


def test_a_later_run_fetches_only_the_missing_shard(tmp_path, monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Hub) as hub:
        host = f"http://127.0.0.1:{hub.server_port}"
        template = host + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(constants, "ENDPOINT", host)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_TELEMETRY", True)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
        hub.files = {"config.json": "{}", "model.safetensors.index.json": INDEX, SHARDS[0]: "one"}
        hub.fetched = []
        threading.Thread(target=hub.serve_forever, args=(0.01,), daemon=True).start()
        try:
            with pytest.raises(PolysemError, match="cannot load the encoder"):
                Pretrained("a/b", COMMIT).weights()
            hub.files[SHARDS[1]], hub.fetched = "two", []
            shards = Pretrained("a/b", COMMIT).weights()
        finally:
            hub.shutdown()
    assert ([shard.read_text() for shard in shards], hub.fetched) == (["one", "two"], SHARDS[1:])
