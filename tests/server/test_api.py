import asyncio
import json
import threading
from dataclasses import asdict

import pytest
from starlette.exceptions import HTTPException

import polysem
from polysem.server import batcher
from polysem.server.jobs import BackgroundJob
from polysem.server.running import Settings

RIVER, MONEY = "We fished from the river bank.", "The bank lends money."


@pytest.fixture(scope="module")
def client(serve, tmp_path_factory):
    with serve(store=tmp_path_factory.mktemp("store")) as http:
        yield http


def test_the_answers_are_the_library_s(client, space):
    [expected] = polysem.Disambiguator(space).disambiguate(RIVER, "bank")
    body = {"text": RIVER, "word": "bank"}
    assert client.post("/v1/disambiguate", json=body).json() == {"results": [asdict(expected)]}
    body = {"first": RIVER, "second": MONEY, "word": "bank"}
    assert (
        client.post("/v1/compare", json=body).json()["probability"]
        == space.compare(**body).probability
    )
    found = client.post("/v1/embed", json={"text": MONEY, "word": "bank"}).json()
    assert found["vectors"] == space.embed(space.find(MONEY, "bank")).vectors.tolist()
    body = {"word": "bank", "contexts": [RIVER, MONEY, "No."], "clusters": 2}
    rows = client.post("/v1/induce", json=body).json()["results"]
    assert [(r["predict_sense_id"], r["polysem_flag"]) for r in rows[:2]] == [(1, ""), (2, "")]
    assert rows[2]["polysem_flag"] == "no_target"


def test_batches_and_a_dictionary_in_the_body(client):
    rows = [
        {"word": "bank", "sense": n, "definition": d}
        for n, d in enumerate(["a lender", "the side of a river"])
    ]
    bodies = [
        {"texts": [RIVER, "No.", MONEY], "word": "bank", "dictionary": rows},
        {"text": MONEY, "word": "bank"},
    ]
    custom, usual = (
        answer["results"] for answer in client.post("/v1/disambiguate", json=bodies).json()
    )
    assert [(row["id"], row["sense_key"]) for row in custom] == [(0, "1"), (2, "0")]
    assert usual[0]["sense_key"] == "bank%1:14:00::"


def test_the_schema_has_the_four_calls_with_their_types(client):
    schema = client.get("/openapi.json").json()
    assert set(schema["paths"]) == {
        "/health",
        *(f"/v1/{n}" for n in ("disambiguate", "compare", "induce", "embed")),
    }
    assert "sense_key" in schema["components"]["schemas"]["ResultWithId"]["properties"]


@pytest.mark.parametrize(
    ("call", "body", "status", "cause"),
    [
        ("disambiguate", "{", 422, "JSON"),
        ("disambiguate", '{"text": 5}', 422, "text: Input should be a valid string"),
        ("disambiguate", '[{"text": "a"}, {"txet": "a"}]', 422, "1.txet"),
        ("disambiguate", '{"text": "\\ud800"}', 400, "lone surrogate"),
        ("disambiguate", '{"text": "a", "dictionary": "d.csv"}', 422, "dictionary"),
        ("disambiguate", '{"text": "No.", "word": "bank"}', 400, "'bank' is not in the text"),
        ("disambiguate", '{"text": "No.", "language": "xx"}', 400, "is no language"),
        ("compare", '{"first": "a"}', 422, "second: Field required"),
        ("induce", '{"word": "a", "contexts": ["a"], "method": "x"}', 400, "no method"),
        ("embed", '{"word": "a"}', 422, "give one of"),
        ("disambiguate", json.dumps({"text": "a " * 150_000}), 413, "200,000 characters"),
        ("disambiguate", json.dumps({"text": "a" * 2_000_000}), 413, "2 MB"),
    ],
    ids=range(12),
)
def test_a_bad_body_gets_its_cause(client, call, body, status, cause):
    answer = client.post(f"/v1/{call}", content=body)
    assert (answer.status_code, cause in answer.json()["detail"]) == (status, True), answer.text
    assert client.get("/health").json() == {"status": "ok", "model": "default"}


def test_a_body_without_a_length_has_the_same_limit(client):
    assert client.post("/v1/embed", content=(b" " * 100_000 for _ in range(21))).status_code == 413


def test_what_waits_is_joined_and_fails_alone_and_a_full_queue_says_so(monkeypatch):
    monkeypatch.setattr(batcher, "MOST_WAITING", 3)
    queue, started, gate, calls = batcher.Batcher(), threading.Event(), threading.Event(), []

    def work(items):
        calls.append(list(items))
        started.set()
        gate.wait()
        return [1 / item for item in items]

    async def run():
        tasks = [asyncio.create_task(queue.ask(work, [1]))]
        await asyncio.to_thread(started.wait)
        tasks += [asyncio.create_task(queue.ask(work, items)) for items in ([2, 4], [0], [5], [8])]
        await asyncio.sleep(0)
        gate.set()
        return await asyncio.gather(*tasks, return_exceptions=True)

    first, second, failed, third, refused = asyncio.run(run())
    assert (first, second, third, calls[1]) == ([1], [0.5, 0.25], [0.2], [2, 4, 0, 5])
    assert (type(failed), type(refused), refused.status_code) == (
        ZeroDivisionError,
        HTTPException,
        503,
    )


def test_a_job_shows_its_progress_and_stops_when_cancelled(space):
    def work():
        job.is_cancelled = True
        space.embed(space.find(MONEY, "bank"))

    (job := BackgroundJob(work)).run()
    assert job.status == "cancelled"
    (job := BackgroundJob(lambda: space.embed(space.find(MONEY, "bank")))).run()
    assert (job.status, job.label, job.total) == ("done", "Encoding", 1)


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "elsewhere.test"},
        {"host": "localhost.elsewhere.test:80"},
        {"origin": "http://elsewhere.test"},
        {"origin": "null"},
        {"origin": "http://127.0.0.1:1"},
        {"sec-fetch-site": "cross-site"},
    ],
)
def test_another_page_is_refused(client, headers):
    assert client.get("/work/about", headers=headers).status_code == 403
    assert client.post("/v1/embed", json={}, headers=headers).status_code == 403


def test_another_address_needs_a_token(serve, tmp_path):
    with pytest.raises(polysem.PolysemError, match="give --token"):
        Settings(host="0.0.0.0")
    with serve(store=tmp_path, token="secret") as client:
        del client.headers["authorization"]
        given = [{}, {"authorization": "Bearer wrong"}, {"authorization": "Bearer secret"}]
        assert [client.get("/health", headers=h).status_code for h in given] == [401, 401, 200]
        assert client.get("/?token=secret", follow_redirects=True).status_code == 200
        assert client.post("/v1/embed", json=[]).status_code == 401


def test_a_dropped_file_stays_in_the_store(serve, books, tmp_path):
    with serve(store=tmp_path / "store") as client:
        assert client.drop({"../../a.txt": "A bank."})["result"]["about"]["source"] == "a.txt"
    assert [file.parent.parent.name for file in tmp_path.rglob("a.txt")] == ["store"]
    with serve(store=tmp_path / "store") as client:
        assert client.get("/work/about").json()["source"] == "a.txt"
    with serve(source=books, store=tmp_path / "other") as client:
        assert "its own input" in client.drop({"a.txt": "A bank."}, mode="new")["detail"]
