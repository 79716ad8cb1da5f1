"""The commands in other languages than English and Russian, with the shipped model."""

import csv
import io
import json
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq
import pytest

from polysem import Use
from polysem.datasets.wic import read_pairs
from polysem.model.definitions import Definitions
from polysem.model.head import Head
from polysem.model.manifest import shipped_manifest
from polysem.model.model import Model
from polysem.model.sense_space import model_of

MONEY = "She paid her wages into the bank."
BANKS = [
    ("bank", "en", MONEY),
    ("Bank", "de", "Ich bringe mein Geld zur Bank und eröffne ein Konto."),
    ("Bank", "de", "Wir sitzen im Park auf einer hölzernen Bank."),
]


def table(done):
    return list(csv.DictReader(io.StringIO(done.out), delimiter="\t"))


@pytest.mark.xfail(reason="a known error: the locksmith's lock is taken for a castle", strict=True)
def test_german_castles_and_locks(cli, inputs):
    done = cli("induce", inputs / "contexts-de.csv")
    assert "".join(row["predict_sense_id"] for row in table(done)) == "1111122222"


def test_german_is_detected_and_its_forms_are_found(cli, inputs):
    done = cli("induce", inputs / "contexts-de.csv")
    assert "language: de (German), detected" in done.err
    assert "lacks its word" not in done.err


def test_chinese_has_an_analyser_and_lao_says_that_it_has_none(cli):
    Path("in.txt").write_text("他在银行工作。银行今天不开门。我把钱存进了银行。")
    done = cli("induce", "in.txt", "--word", "银行", "--language", "zh")
    assert ([row["start"] for row in table(done)], "warning" in done.err) == (
        ["2", "7", "21"],
        False,
    )
    Path("in.txt").write_text("ຂ້ອຍມີເງິນຫຼາຍ")
    done = cli("induce", "in.txt", "--word", "ເງິນ", "--language", "lo")
    assert [row["start"] for row in table(done)] == ["6"]
    assert "no lemmatiser for lo (Lao)" in done.err


def test_a_russian_method_yields_in_another_language(cli, inputs):
    done = cli("induce", inputs / "contexts-de.csv", "--method", "tfidf")
    assert (done.status, "tfidf needs Russian text" in done.err) == (0, True)


def test_a_doubtful_split_is_marked_everywhere(cli, inputs, monkeypatch):
    splitter = shipped_manifest().induction.languages["other"].splitter
    monkeypatch.setattr(Model, "split_chance", lambda *_: splitter.coarse)
    done = cli("induce", inputs / "contexts-de.csv", "--report", "page.html")
    assert {row["polysem_flag"] for row in table(done)} == {"doubtful_split"}
    assert "may well have one sense: schloss" in done.err
    assert "This split is doubtful" in Path("page.html").read_text()
    assert "doubtful" not in cli("induce", inputs / "contexts-de.csv", "--clusters", 2).out


def test_compare_across_two_languages(cli):
    options = "--word", "bank", "--word", "Bank", "--json"
    rows = [cli("compare", MONEY, text, *options).rows[0] for _, _, text in BANKS[1:]]
    assert [(row["same"], row["languages"]) for row in rows] == [
        (True, ["en", "de"]),
        (False, ["en", "de"]),
    ]
    assert "once for each" in cli("compare", MONEY, MONEY, *options, "--word", "third").err


def test_a_pair_s_answer_does_not_depend_on_the_others(sense_space, real):
    pairs = read_pairs(real("mcl_wic") / "dev.ru-ru.data")[:6]
    pairs += read_pairs(real("wic") / "dev/dev.data.txt")[:6]
    alone = [next(sense_space.compare_uses([pair])).probability for pair in pairs]
    together = [verdict.probability for verdict in sense_space.compare_uses(pairs)]
    assert together == pytest.approx(alone, abs=1.1e-4)


def test_embed_keeps_the_order_the_columns_and_the_stamp(cli, sense_space):
    rows = [*BANKS, ("bank", "en", "No such word.")]
    Path("in.csv").write_text("word;language;text\n" + "".join(";".join(r) + "\n" for r in rows))
    assert (
        "lacks its word (5)\nthe vectors of the rows that are left out are NaN"
        in cli("embed", "in.csv", "-o", "out.npy").err
    )
    cli("embed", "in.csv", "-o", "out.parquet")
    vectors, stored = np.load("out.npy"), pq.read_table("out.parquet")
    embedded = sense_space.embed(
        sense_space.find(text, word, code)[0] for word, code, text in BANKS
    )
    assert vectors[:3] == pytest.approx(embedded.vectors, abs=1e-5)
    assert np.isnan(vectors[3]).all()
    assert np.array_equal(stored["vector"].to_pylist(), vectors, equal_nan=True)
    assert stored["text"].to_pylist() == [text for *_, text in rows]
    stamps = Path("out.npy.json").read_text(), stored.schema.metadata[b"polysem"]
    assert [json.loads(stamp) for stamp in stamps] == [{"format": 1, **embedded.stamp()}] * 2


def test_wordnet_s_vectors_need_no_encoder_and_share_the_space(sense_space, monkeypatch):
    wordnet = model_of(sense_space).wordnet
    glosses = [wordnet.gloss_use(name).text.split(": ") for name in ("08420278-n", "09213565-n")]
    definitions = sense_space.embed_definitions(glosses)
    uses = sense_space.embed(
        [Use(MONEY, 28, 32, "bank"), *sense_space.find("Он сидел на берегу реки.", "берег")]
    )
    assert (uses.vectors @ definitions.vectors.T).argmax(1).tolist() == [0, 1]
    assert uses.fingerprint == definitions.fingerprint
    fresh = Definitions(Head(model_of(sense_space).path("definitions")))
    monkeypatch.setattr(Head, "encode", None)
    assert np.array_equal(fresh.vectors([wordnet.gloss_use("08420278-n")]), definitions.vectors[:1])


def test_a_use_is_nearest_to_its_definition_in_another_language(cli, sense_space):
    rows = "Bank;Geldinstitut, das Kredite vergibt", "берег;земля вдоль края реки"
    Path("d.csv").write_text("\n".join(["word;definition", *rows]))
    cli("embed", "--dictionary", "d.csv", "-o", "senses.npy")
    texts = MONEY, "We fished from the river bank."
    uses = sense_space.embed(sense_space.find(text, "bank")[0] for text in texts)
    assert (uses.vectors @ np.load("senses.npy").T).argmax(1).tolist() == [0, 1]


def test_a_project_embeds_a_table_of_definitions_and_all_its_wordnet(cli, shipped_project):
    Path("d.csv").write_text("Lemma,Sense,Definition\nmole,1,a spy\nmole,1,\nmole,,an animal\n")
    cli("embed", "--dictionary", "d.csv", "-o", "d.parquet", "--model", shipped_project)
    assert pq.read_table("d.parquet")["definition"].to_pylist() == ["a spy", "an animal"]
    cli("embed", "--dictionary", "wordnet", "-o", "w.npy", "--model", shipped_project)
    assert np.linalg.norm(np.load("w.npy"), axis=1) == pytest.approx([1] * 13, abs=1e-5)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("-o o.npy", "or --dictionary alone"),
        ("d.csv -o o.txt", "end it in .npy, .parquet"),
        ("--dictionary e.csv -o o.npy", "no such file"),
        ("--dictionary d.csv -o o.npy", "two definitions, in rows 2 and 3"),
    ],
)
def test_embed_names_the_cause(cli, arguments, cause):
    Path("d.csv").write_text("word,sense,definition\nmole,1,a spy\nmole,1,an animal\n")
    assert cause in cli("embed", *arguments.split()).err
    assert [path.name for path in Path().iterdir()] == ["d.csv"]


def test_english_downloads_one_encoder(cli, inputs):
    parts = dict(
        line.split("\t")
        for line in cli("download", "--model", "fast", "--language", "en").out.splitlines()
    )
    assert list(parts) == ["sentence-transformers/all-MiniLM-L6-v2", "WordNet"]
    assert all(any(Path(place).iterdir()) for place in parts.values())
