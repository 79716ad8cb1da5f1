"""Every command ends with what it read and left out, and the two add up."""

import random
import re
from pathlib import Path

import numpy as np
import pytest

import polysem
from polysem.io.output import write_table

CONTEXTS = [
    *(f"The {x} mouse ate the cheese." for x in ("grey", "small", "old", "fat")),
    *(f"Click the {x} mouse twice." for x in ("wireless", "new", "left", "optical")),
]


def made_up_table(seed):
    """Sound rows of two periods, among rows that lack something."""
    rng = random.Random(seed)
    sound = [("mouse", text, year) for text in CONTEXTS for year in ("1900", "2000")]
    flawed = [
        (
            rng.choice(["mouse", "mouse", "", "cheese"]),
            rng.choice([*CONTEXTS[:2], "", "It rains."]),
            rng.choice(["1900", "2000", "", "n.d."]),
        )
        for _ in range(12)
    ]
    rows = rng.sample(sound + flawed, len(sound + flawed))
    columns = ["id", "Term", "Passage", "year", "gold_sense_id", "predict_sense_id"]
    labels = (
        (rng.choice(["a", "b", ""]), rng.choice(["1" if "ate" in row[1] else "2", ""]))
        for row in rows
    )
    cells = [(n, *row, *pair) for n, (row, pair) in enumerate(zip(rows, labels, strict=True))]
    path = Path(f"in.{['csv', 'xlsx'][seed % 2]}")
    write_table(path, columns, [dict(zip(columns, row, strict=True)) for row in cells])
    return path, len(rows)


def reported(done, size):
    assert done.status == 0, done.err
    assert re.search(rf"^read .*\b{size} rows", done.err, re.MULTILINE), done.err
    return sum(map(int, re.findall(r"^left out (\d+) rows?:", done.err, re.MULTILINE)))


@pytest.mark.parametrize("seed", range(2))
def test_rows_in_are_rows_used_and_rows_reported(cli, sense_space, seed):
    path, size = made_up_table(seed)
    given = path, "--text-column", "passage", "--word-column", "term", "--language", "en"

    done = cli("induce", *given, "--json", "--report", "page.html")
    used = sum(row.get("polysem_flag") not in ("no_target", "not_clustered") for row in done.rows)
    assert used + reported(done, size) == size > used
    assert f"{size} rows" in Path("page.html").read_text()

    done = cli("change", *given, "--by", "year", "--uses", 6, "--json", "--report", "change.html")
    used = sum(sum(row["uses"].values()) for row in done.rows if row["change"] is not None)
    assert used + reported(done, size) == size > used
    assert f"{size} rows" in Path("change.html").read_text()

    done = cli("embed", *given, "-o", "out.npy")
    assert np.isfinite(np.load("out.npy")[:, 0]).sum() + reported(done, size) == size

    done = cli("disambiguate", *given, "--json")
    used = len({row["id"] for row in done.rows if row["start"] is not None})
    assert used + reported(done, size) == size > used

    done = cli("inventory", *given, "-o", "out.json")
    used = sum(map(len, polysem.Inventory.load("out.json").words.values()))
    assert used + reported(done, size) == size > used


@pytest.mark.parametrize("seed", range(3))
def test_a_score_accounts_for_its_rows(cli, seed):
    rng = random.Random(seed)
    labels = ["a", "b", *rng.choices(["a", "b", ""], k=10)]
    lines = [f"bank,{label},{rng.randrange(2)}" for label in labels]
    Path("a.csv").write_text("\n".join(["word,gold_sense_id,predict_sense_id", *lines]))
    done = cli("score", "wsi", "a.csv")
    assert int(done.out.split()[-2]) + reported(done, 12) == 12


def test_a_search_accounts_for_files_words_and_uses(tmp_path, sense_space):
    for period in ("1900", "2000"):
        (tmp_path / period).mkdir()
        (tmp_path / period / "a.txt").write_text("\n".join(CONTEXTS))
    (tmp_path / "1900/scan.png").write_bytes(b"")
    corpus = polysem.Corpus(tmp_path, model=sense_space)
    study = polysem.Study(corpus, ["mouse", "zebra"], model=sense_space)
    changes = polysem.Changes(corpus, "folder", ["mouse", "zebra"], uses=5, model=sense_space)
    for account, uses in [(study.account, 16), (changes.account, 10)]:
        assert (account.read["file"], account.used("file")) == (3, 2)
        assert (account.read["use"], account.used("use")) == (16, uses)
        assert [x.names for x in account.omissions if x.kind == "word"] == [["zebra"]]


def test_unknown_columns_are_listed(cli):
    Path("a.csv").write_text("Nr;Terme;Extrait\n1;avocat;Un avocat plaide.\n")
    assert "Nr, Terme, Extrait; --text-column" in cli("induce", "a.csv").err
    assert "--word-column" in cli("induce", "a.csv", "--text-column", "Extrait").err
