from pathlib import Path

import pytest
from sample.build import build

from polysem.core.errors import PolysemError
from polysem.datasets.framework import read_framework
from polysem.datasets.keys import read_keys
from polysem.datasets.russe import DATASETS, FILES, read_contexts
from polysem.datasets.scoring import f1
from polysem.datasets.semcor import read_semcor
from polysem.datasets.wic import read_labels, read_pairs
from polysem.dictionaries.wordnet import WordNet

SAMPLE = Path("data/sample")


def test_the_committed_sample_is_what_its_builder_writes(tmp_path):
    build(tmp_path)
    for file in filter(Path.is_file, tmp_path.rglob("*")):
        assert file.read_bytes() == (SAMPLE / file.relative_to(tmp_path)).read_bytes()


def test_a_gloss_has_lemmas_and_definition_but_no_example():
    wordnet = WordNet(SAMPLE / "wordnet")
    gloss = wordnet.gloss_use(wordnet.senses("Plant", "n")[1].synset)
    assert gloss.text == "plant, factory, works: a site where goods or power are made"
    assert gloss.form == "plant, factory, works"
    assert len(wordnet.senses("bright", "a")) == 2  # one is a satellite


def test_russe_rows_are_quoted_and_their_positions_unsorted(tmp_path):
    rows = "context_id\tword\tpositions\tcontext\n"
    rows += '7\tлук\t11-14, 1-3\t"""лук""\tи\n  лука"\n8\tлук\t\t.\n'
    (tmp_path / "a.csv").write_text(rows, encoding="utf-8")
    first, second = read_contexts(tmp_path / "a.csv")
    assert (first.id, first.start, first.form, second.form) == ("7", 1, "лук", "")


def test_wic_indices_count_tokens(tmp_path):
    (tmp_path / "a.txt").write_text("run\tV\t2-0\tDo n't run .\tRun , run !\r\n\r\n")
    [(first, second)] = read_pairs(tmp_path / "a.txt")
    assert (first.text, first.start, second.form, second.pos) == ("Don't run.", 6, "Run", "v")
    (tmp_path / "a.txt").write_text("run\tV\t9-0\tRun\tRun\n")
    with pytest.raises(PolysemError, match="line 1"):
        read_pairs(tmp_path / "a.txt")


@pytest.mark.slow
def test_real_semcor_has_its_known_size(real):
    wordnet = WordNet(real("wordnet"))
    uses = [use for use, _ in read_semcor(real("semcor"), wordnet.keys)]
    assert len(uses) == 226_036
    assert sum(len(wordnet.senses(use.lemma, use.pos)) > 1 for use in uses) == 187_911


def test_the_first_sense_scores_65_2_on_all(real):
    wordnet, folder = WordNet(real("wordnet")), real("wsd_eval") / "ALL"
    uses = read_framework(folder / "ALL.data.xml")
    answers = {use.id: [wordnet.senses(use.lemma, use.pos)[0].key] for use in uses}
    assert round(f1(read_keys(folder / "ALL.gold.key.txt"), answers), 1) == 65.2


def test_nearly_every_real_russe_target_is_found(real):
    uses = [
        u for d in DATASETS for f in FILES.values() for u in read_contexts(real("russe") / d / f)
    ]
    assert len(uses) == 16_906
    assert sum(not use.form for use in uses) < 60


def test_real_pairs_match_their_labels(real):
    assert len(read_pairs(real("wic") / "test/test.data.txt")) == 1400
    pairs = read_pairs(real("mcl_wic") / "dev.ru-ru.data")
    assert len(pairs) == len(read_labels(real("mcl_wic") / "dev.ru-ru.gold")) == 1000
    assert pairs[0][0].form == "представляет"
