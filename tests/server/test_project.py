"""A project that grows, and whose work comes out and goes back in."""

import shutil
import threading

import pandas as pd
import pytest

import polysem
from polysem import PolysemError
from polysem.core.progress import steps
from polysem.workbench.searching import Searcher

LOAN = "The bank charged a fee for the mortgage loan."
SHORE = "Ducks nested on the grassy bank of the river."
ENTRIES = """word,pos,sense,definition,example
bank,noun,1,a firm that lends money,My bank closed my account.
bank,noun,2,the side of a river,They rowed to the bank.
crane,noun,1,a tall bird,A crane stood in the marsh.
"""


@pytest.fixture
def reopen(space, books, tmp_path):
    return lambda: polysem.Workspace(books, tmp_path / "store", model=space)


def read(path):
    return pd.read_csv(path, dtype=str, keep_default_na=False)


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def test_new_uses_follow_the_corrections_and_are_marked(reopen, books, tmp_path):
    desk = (workspace := reopen()).open("bank")
    desk.move([0, 1, 2, 3], "2")  # the other way round than the model would have it
    desk.move([4, 5, 6, 7], "1")
    (books / "a.txt").write_text(SHORE)
    (tmp_path / "z.txt").write_text(LOAN)
    before = contents(books)
    workspace.add(tmp_path / "z.txt")
    assert (workspace.words()[0]["is_stale"], contents(books)) == (True, before)
    desk = reopen().open("bank")
    assert ("".join(desk.labels()), desk.new()) == ("1222211112", [0, 9])
    desk.undo()
    assert desk.outline()["held"] == [1, 2, 3, 4]
    desk.mark_seen()
    [word] = workspace.words()
    assert [word[name] for name in ("uses", "confirmed", "new", "is_stale")] == [10, 4, 0, False]


def test_a_correction_stays_with_its_passage(reopen, books):
    (workspace := reopen()).open("bank").move([0, 1, 3, 4], "none")
    (books / "city/0.txt").rename(books / "moved.txt")
    (books / "city/1.txt").write_text("More. She keeps her savings in a bank! It is safe.")
    (books / "city/3.txt").unlink()
    workspace.remove_texts("country/0.txt")
    desk = workspace.open("bank")
    files = [desk.hits[n]["file"] for n in desk.outline()["held"]]
    assert (files, desk.new()) == (["city/1.txt", "moved.txt"], [])
    lost = [(line["source"], line["sense"]) for line in desk.lost()]
    assert lost == [("city/3.txt, line 3", "No sense"), ("country/0.txt, line 3", "No sense")]
    workspace.restore_texts("country/0.txt")
    desk = workspace.open("bank")
    assert (len(desk.lost()), desk.labels().count("none")) == (1, 3)


def test_a_word_outlives_all_its_uses_until_it_is_removed(reopen, books):
    (workspace := reopen()).open("bank").move([4], "2")
    shutil.rmtree(books / "city")
    shutil.rmtree(books / "country")
    (books / "a.txt").write_text("Nothing is here.")
    desk = workspace.open("bank")
    assert (desk.hits, desk.view("folder")["size"], len(desk.lost())) == ([], 0, 1)
    (books / "a.txt").write_text(f"{SHORE}\n\n{LOAN}")
    assert workspace.open("bank").labels() == ["2", "1"]
    workspace.remove("bank")
    assert (workspace.words(), workspace.open("bank").lost()) == ([], [])


def test_an_edited_export_goes_back_in(reopen, space, tmp_path):
    desk = (workspace := reopen()).open("bank")
    desk.describe("1", "money")
    desk.move([0], "1")
    desk.move([4], "2")
    workspace.write(path := tmp_path / "out.csv")
    table = read(path)
    table.loc[2, "predict_sense_id"] = "odd"
    table.loc[5, "set_by"] = "Anna"
    table[::-1].to_csv(path, index=False)
    expected = {0: ("money", "user"), 2: ("odd", "user"), 4: ("2", "user"), 5: ("2", "Anna")}

    def corrections(project):
        project.write(out := tmp_path / f"{project.store.name}.csv")
        rows = read(out).sort_values("file", ignore_index=True).itertuples()
        return {r.Index: (r.predict_sense_id, r.set_by) for r in rows if r.set_by != "model"}

    assert (workspace.load(path), corrections(workspace)) == (4, expected)
    (other := polysem.Workspace(path, tmp_path / "other", model=space)).open("bank")
    assert corrections(other) == expected
    (study := polysem.Study(tmp_path / "store.csv", model=space)).induce()
    rows = [(str(row["predict_sense_id"]), row["set_by"]) for row in study.rows]
    assert {n: rows[n] for n in expected} == expected
    workspace.open("bank").undo()
    assert workspace.open("bank").outline()["held"] == [0, 4]


def test_the_dictionary_keeps_what_was_loaded_and_loads_again(reopen, tmp_path):
    (given := tmp_path / "given.csv").write_text(ENTRIES)
    (desk := reopen().open("bank")).load(given)
    desk.describe("1", "money", "a lender")
    desk.move([4], "2")
    reopen().write_dictionary(out := tmp_path / "out.csv")
    expected = [
        ["bank", "n", "money", "a lender", "My bank closed my account."],
        ["bank", "n", "2", "the side of a river", "They rowed to the bank."],
        ["bank", "n", "2", "the side of a river", "Reeds grew on the far bank of the river."],
        ["crane", "n", "1", "a tall bird", "A crane stood in the marsh."],
    ]
    assert read(out).to_numpy().tolist() == expected
    for path in (given, out, given):
        desk.load(path)
        assert [sense["label"] for sense in desk.outline()["senses"]] == ["money", "Sense 2"]
    desk.write_dictionary(again := tmp_path / "again.csv")
    assert read(again).to_numpy().tolist() == expected
    assert {w: len(x) for w, x in reopen().inventory().words.items()} == {"bank": 3, "crane": 1}


def test_guesses_alone_make_no_dictionary(reopen, tmp_path):
    with pytest.raises(PolysemError, match="confirm some uses"):
        reopen().open("bank").write_dictionary(tmp_path / "out.csv")


def test_change_has_the_names_and_corrections(serve, reopen, books, tmp_path):
    desk = (workspace := reopen()).open("bank")
    desk.describe("1", "lender")
    desk.move([0, 1, 2, 3, 7], "1")
    desk.move([4, 5, 6], "2")
    [word] = workspace.changes("folder", "bank")
    counts = {sense.sense: sense.counts for sense in word.senses}
    assert counts == {"lender": {"city": 4, "country": 1}, "2": {"city": 0, "country": 3}}
    with serve(source=books, store=tmp_path / "store") as client:
        assert "lender" in client.job("/work/change", by="folder", words=["bank"])["result"]
        assert client.get("/work/change/export.tsv").text.splitlines()[1].startswith("bank\t")
        detail = client.job("/work/change", by="era")["detail"]
    assert detail.startswith("grouping by era: books has no such column")


def test_dropping_says_what_it_took_and_tells_an_old_tab(serve, tmp_path):
    with serve(store=tmp_path / "my store") as client:
        files = {"b/1.txt": LOAN, "b/c/2.txt": f"Spring came.\n\n{SHORE}", "b/p.png": b"\x89PNG\0"}
        first = client.drop(files)["result"]
        assert (first["taken"], first["refused"][0]["name"]) == (["1.txt", "c/2.txt"], "p.png")
        client.headers["x-project"] = first["about"]["project"]
        detail = client.drop({"p.png": b"\x89PNG\0"})["detail"]
        assert (detail.startswith("nothing was added: p.png"), "/" in detail) == (True, False)
        about = client.drop({"3.txt": "We sat on the bank."})["result"]["about"]
        assert about["revision"] != first["about"]["revision"]
        client.job("/work/open", word="bank")
        assert client.get("/work/words").json()[0]["uses"] == 3
        passage = client.post("/work/passage", json={"word": "bank", "use": 1}).json()
        assert "".join(passage["text"]) == files["b/c/2.txt"]
        table = {"t.csv": f"Begriff;Beispiel;Datum\nbank;{LOAN};1/2/1990\nbank;{SHORE};2/1/1990\n"}
        asked = client.drop(table, mode="new", batch="t")
        assert (asked["ask"], asked["columns"]) == ("columns", ["Begriff", "Beispiel", "Datum"])
        client.drop({}, mode="new", batch="t", text_column="Beispiel", word_column="Begriff")
        answer = client.post("/work/view", json={"word": "bank"})
        assert (answer.status_code, answer.json()["ask"]) == (409, "reload")
    with serve(store=tmp_path / "my store") as client:
        assert client.job("/work/read")["result"]["words"] == ["bank"]
        client.job("/work/open", word="bank")
        asked = {"word": "bank", "by": "Datum"}
        refusal = client.post("/work/view", json=asked).json()
        assert (refusal["ask"], "--" in refusal["detail"]) == ("date_order", False)
        hits = client.post("/work/hits", json=asked | {"date_order": "month"}).json()["hits"]
        assert [hit["date"] for hit in hits] == ["1990-01-02", "1990-02-01"]
        edited = client.get("/work/export/table.csv").text.replace(";model;", ";user;", 1)
        assert client.drop({"e.csv": edited})["result"]["labels"] == 1
        assert client.job("/work/open", word="bank")["result"] == "bank"
        assert client.get("/work/words").json()[0]["confirmed"] == 1


def test_a_long_search_blocks_no_reload_and_can_be_cancelled(serve, books, tmp_path, monkeypatch):
    begun, never = threading.Event(), threading.Event()

    def endless(*_):
        begun.set()
        for _ in steps("search", range(3000)):
            never.wait(0.01)

    with serve(source=books, store=tmp_path / "store") as client:
        client.job("/work/open", word="bank")
        client.job("/work/read")
        monkeypatch.setattr(Searcher, "update", endless)
        client.post("/work/open", json={"word": "river"})
        begun.wait(30)
        assert client.job("/work/open", word="bank")["result"] == "bank"
        assert client.job("/work/read")["result"]["account"] == ["read 8 files"]
        edit = {"word": "bank", "version": 1, "action": "move", "uses": [0], "sense": "none"}
        assert client.post("/work/edit", json=edit).json()["changed"] == {"0": "none"}
        [running] = client.get("/work/about").json()["jobs"]
        client.delete(address := f"/work/jobs/{running['job']}")
        text = f"{SHORE}\nОн вставил ключ в замок и дважды повернул его."
        results = client.job("/work/text", text=text)["result"]["results"]
        assert client.get(address).json()["status"] == "cancelled"
    assert (results[0]["language"], results[-1]["language"]) == ("en", "ru")
    assert all(text[result["start"] : result["end"]] == result["text"] for result in results)


def test_a_label_typed_into_the_input_is_taken_once(space, tmp_path):
    def reopened(header, label):
        rows = [f"{header},word,predict_sense_id", f"{LOAN},bank,{label}", f"{SHORE},bank,"]
        (source := tmp_path / "t.csv").write_text("\n".join(rows))
        return polysem.Workspace(source, tmp_path / "store", model=space)

    reopened("Beispiel", "").material.choose_columns({"text": "Beispiel"})
    desk = reopened("Beispiel", "money").open("bank")
    assert desk.labelled_rows()[0].label == "money"
    desk.move([0], "none")
    assert reopened("context", "money").open("bank").labels()[0] == "none"
    assert reopened("context", "cash").open("bank").labelled_rows()[0].label == "cash"
