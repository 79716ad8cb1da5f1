import sqlite3
import sys
from contextlib import closing, suppress

import numpy as np
import pandas as pd
import pytest
from support import client_of, served

import polysem
from polysem import PolysemError
from polysem.model.head import Head
from polysem.model.manifest import shipped_manifest
from polysem.workbench.following import Follower
from polysem.workbench.state import Named, State


@pytest.fixture
def reopen(space, books, tmp_path):
    return lambda: polysem.Workspace(books, tmp_path / "store", model=space).open("Bank")


def labels(desk):
    return "".join(label[0] for label in desk.labels())


def test_like_uses_follow_an_answer_and_the_least_certain_lie_between():
    rng, kinds = np.random.default_rng(0), np.repeat([0, 1, 2], 20)
    vectors = np.eye(16)[kinds] + rng.normal(0, 0.1, (60, 16))
    vectors[0] = vectors[1:].mean(0) + np.eye(16)[15]
    follower = Follower(vectors.astype("f"), shipped_manifest().classifier)
    state = State.of([Named(id="0"), Named(id="1")], list(map(str, np.minimum(kinds, 1))), {})
    assert follower.follow(state).certainty.argmin() == 0
    state = state.added().moved([59], "2")
    assert follower.follow(state).labels[1:] == list(map(str, kinds[1:]))


def test_edits_are_saved_and_undone_and_encode_nothing(reopen, monkeypatch):
    desk = reopen()
    assert labels(desk) == "11112222"
    monkeypatch.setattr(Head, "inputs", None)
    desk.describe("1", "money", "a lender")
    desk.move([7], "1")
    desk.move([6], "none")
    assert labels(desk)[6:] == "n1"
    desk.merge("2", "1")
    desk = reopen()
    assert labels(desk) == "111111n1"
    desk.split("1")
    assert (labels(desk)[6:], len(set(labels(desk)))) == ("n1", 3)
    for _ in range(4):
        desk.undo()
    assert (labels(desk), desk.view()["senses"][0]["label"]) == ("11112222", "money")
    desk.undo()
    with pytest.raises(PolysemError, match="nothing to undo"):
        desk.undo()


def test_an_edit_of_an_older_state_is_refused(reopen):
    first, second = reopen(), reopen()
    seen = second.version
    first.describe("1", "money")
    with pytest.raises(PolysemError, match="edited elsewhere"):
        second.describe("1", "cash", version=seen)
    with pytest.raises(PolysemError, match="is taken"):
        second.describe("2", "Money")


def test_a_dictionary_keeps_what_the_user_set(reopen):
    desk = reopen()
    desk.move([2], "+")
    desk.describe("3", "odd")
    desk.move([0], "1")
    desk.load(
        [polysem.Sense("bank", "1", "the side of a river"), polysem.Sense("bank", "2", "a lender")]
    )
    assert (desk.labels()[0], desk.labels()[2], desk.labels()[4:6]) == ("my 1", "odd", ["1", "1"])
    likeness = desk.likeness("sloping land beside a river")
    assert min(likeness[4:6]) > max(likeness[:4])


def test_the_commands_read_the_exports(reopen, space, tmp_path):
    desk = reopen()
    desk.describe("1", "=money", "a firm that lends")
    desk.move([4], "2")
    desk.write(table := tmp_path / "t.xlsx")
    desk.write_dictionary(entry := tmp_path / "d.csv")
    assert list(pd.read_excel(table)["set_by"]) == ["model"] * 4 + ["user"] + ["model"] * 3
    [example] = desk.inventory().words["bank"]
    assert example.context == "Reeds grew on the far bank of the river."
    assert example in polysem.Study(table, model=space).inventory().words["bank"]
    [found] = polysem.Disambiguator(space, dictionary=entry).disambiguate(
        "My bank wants a fee.", "bank"
    )
    assert (found.sense_key, found.gloss) == ("=money", "a firm that lends")


def test_a_store_of_a_later_format_is_refused(reopen, tmp_path):
    reopen()
    with closing(sqlite3.connect(tmp_path / "store/senses.sqlite")) as database:
        assert database.execute("PRAGMA user_version").fetchone() == (2,)
        database.execute("PRAGMA user_version = 3")
    with pytest.raises(PolysemError, match="format 3: upgrade"):
        reopen()


def test_an_edit_survives_a_kill_of_the_command(reopen, books, tmp_path):
    reopen()
    command = sys.executable, "-m", "polysem", "serve", books, "--store", tmp_path / "store"
    command += "--word", "bänk"
    edit = {"word": "bank", "version": 1, "action": "move", "uses": [0], "sense": "none"}
    with served(*command) as address, client_of(address.partition("&")[0]) as web:
        answers = [web.post("/work/edit", json=edit) for _ in "ab"]
    assert address.endswith("&word=b%C3%A4nk")
    assert ([answer.status_code for answer in answers], labels(reopen())) == (
        [200, 409],
        "n1112222",
    )


def test_a_store_is_private_and_notices_a_change_of_the_same_size(space, tmp_path):
    (source := tmp_path / "a.txt").write_text("The bank lent money. We sat on the river bank.")
    (store := tmp_path / "store").mkdir(0o755)

    def last_context():
        return polysem.Workspace(source, store, model=space).open("bank").uses[-1].text

    assert "We sat" in last_context()
    assert [p.stat().st_mode & 0o077 for p in (store, store / "senses.sqlite")] == [0, 0]
    source.write_text(source.read_text().replace("sat", "lay"))
    assert "We lay" in last_context()


def test_redo_goes_forward_until_a_new_edit(reopen):
    desk = reopen()
    desk.move([0], "2")
    desk.move([1], "none")
    done = labels(desk)
    for step in (desk.undo, desk.undo, desk.redo):
        step()
    assert (desk.outline()["held"], desk.outline()["redo"]) == ([0], "move")
    reopen().redo()
    assert labels(desk) == done
    desk.undo()
    desk.describe("1", "money")
    with pytest.raises(PolysemError, match="nothing to redo"):
        desk.redo()


@pytest.mark.parametrize("held", [[0], [0, 1, 2], [0, 1, 2, 3], [1, 3]])
def test_a_split_gives_two_senses_with_uses_or_a_reason(reopen, held):
    (desk := reopen()).move(held, "1")
    with suppress(PolysemError):
        desk.split("1")
    assert all(sense["size"] for sense in desk.outline()["senses"])


def test_a_sense_is_labelled_by_a_name_and_never_by_its_key(reopen):
    desk = reopen()
    assert [sense["label"] for sense in desk.outline()["senses"]] == ["Sense 1", "Sense 2"]
    senses = {"bank%1:14:00::": "a lender", "oewn-09236472-n": "land beside a river"}
    desk.load([polysem.Sense("bank", *sense) for sense in senses.items()])
    assert [sense["label"] for sense in desk.view()["senses"]][:2] == list(senses.values())
