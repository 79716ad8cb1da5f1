"""`evaluate`: no row is scored by itself, and the figures are those of the answers."""

import json
from pathlib import Path

import pytest
from sklearn.metrics import f1_score

import polysem

TEXTS = {
    "money": [
        "The bank refused him a loan.",
        "She paid her wages into the bank.",
        "The bank raised its interest rates.",
    ],
    "shore": [
        "Reeds grew on the bank of the river.",
        "He sat on the grassy bank of the stream.",
        "The canoe drifted to the far bank.",
    ],
}
ROWS = [{"word": "bank", "text": text, "label": label} for label in TEXTS for text in TEXTS[label]]
WRONG = {"word": "bank", "text": "The bank froze her <b>savings</b> account.", "label": "shore"}
ENTRY = [
    polysem.Sense("bank", "money", "a firm that keeps and lends money"),
    polysem.Sense("bank", "shore", "the land beside a river"),
]


def left_out(found):
    return {x.reason: x.names for x in found.account.omissions}


def test_a_dictionary_s_figures(sense_space, tmp_path):
    found = polysem.Evaluation([*ROWS, WRONG], ENTRY, model=sense_space)
    total, labels = found.total, [row.label for row in found.scored]
    assert (total.accuracy.value, total.commonest_accuracy) == (0.8571, 0.5714)
    macro_f1 = f1_score(labels, [row.answer for row in found.scored], average="macro")
    assert total.macro_f1.value == round(macro_f1, 4)
    assert [(x.label, x.answer, x.count) for x in total.confusions] == [("shore", "money", 1)]
    assert [row.row for row in found.suspects] == [7]
    tagger = polysem.Disambiguator(sense_space, dictionary=ENTRY, min_score=0.9)
    results = [tagger.disambiguate(row["text"], "bank")[0] for row in [*ROWS, WRONG]]
    assert total.cutoffs[-1].left == sum(result.status == "ok" for result in results)
    found.report(page := tmp_path / "page.html")
    assert "&lt;b&gt;savings" in page.read_text()


def test_examples_and_unknown_labels_are_not_scored(sense_space):
    entry = [ENTRY[0], polysem.Sense("bank", "shore", examples=(TEXTS["shore"][0],))]
    found = polysem.Evaluation([*ROWS, WRONG | {"label": "ice"}], entry, model=sense_space)
    assert found.total.uses == 5
    assert left_out(found) == {
        "it is one of the dictionary's examples": ["4"],
        "the dictionary lacks the label ice of bank": ["7"],
    }
    with pytest.raises(polysem.PolysemError, match=r"left to score.*dictionary's examples"):
        polysem.Evaluation(ROWS, ROWS, model=sense_space)


def test_a_few_right_answers_prove_little(sense_space):
    total = polysem.Evaluation(ROWS, model=sense_space).total
    assert total.accuracy.value == 1
    assert total.accuracy.low < 0.75
    assert total.more_examples_help == "cannot tell"


def test_a_source_s_uses_stay_together(sense_space):
    found = polysem.Evaluation([r | {"source": r["label"]} for r in ROWS], model=sense_space)
    assert found.total.accuracy.value == 0


def test_a_copy_does_not_vouch_for_a_label(sense_space):
    copy = WRONG | {"text": f"It was Monday. {WRONG['text']}"}
    found = polysem.Evaluation([*ROWS, WRONG, copy], model=sense_space)
    assert left_out(found) == {"the same use again": ["8"]}
    assert (found.scored[0].row, found.scored[0].answer) == (7, "money")


def test_the_command_s_outputs(cli):
    rows = [*ROWS, {"word": "bat", "text": "A bat flew.", "label": "animal"}]
    Path("gold.jsonl").write_text("".join(f"{json.dumps(row)}\n" for row in rows))
    done = cli("evaluate", "gold.jsonl", "--json", "-o", "figures.json")
    assert done.rows == [json.loads(Path("figures.json").read_text())]
    assert (done.rows[0]["uses"], done.rows[0]["accuracy"]["value"]) == (6, 1)
    assert "left out 1 word: only one use (bat)" in done.err
    assert "is an input" in cli("evaluate", "gold.jsonl", "-o", "gold.jsonl").err


def test_each_text_s_language_is_detected_as_in_disambiguate(sense_space):
    german = {"word": "bank", "text": "Die Bank hat ihm keinen Kredit gegeben.", "label": "money"}
    assert polysem.Evaluation([*ROWS, german], ENTRY, model=sense_space).languages == ["de", "en"]
