"""WordNet folders as users have them: another edition, or a copy that was cut short."""

import re
import shutil

import pytest
from support import ROOT

from polysem.core.errors import PolysemError, PolysemWarning
from polysem.dictionaries.lemmas import Lemmatizer
from polysem.dictionaries.wordnet import WordNet
from polysem.disambiguation.disambiguator import Disambiguator
from polysem.text.english import word_spans


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(ROOT / "data/sample/wordnet", tmp_path / "dict")


@pytest.mark.parametrize("name", ["index.sense", "data.noun"])
def test_a_file_cut_at_a_line_s_end_is_refused(folder, name):
    assert len(WordNet(folder).senses("bank", "n")) == 2
    lines = (folder / name).read_text().splitlines(keepends=True)
    (folder / name).write_text("".join(lines[: len(lines) // 2]))
    with pytest.raises(PolysemError, match="cut short"):
        WordNet(folder).senses("bank", "n")


def test_open_english_wordnet_is_named_and_its_lack_of_counts_too(folder):
    index = folder / "index.sense"
    index.write_text(re.sub(r"\d+$", "1", index.read_text(), count=1, flags=re.MULTILINE))
    assert WordNet(folder).has_counts
    licence = "  5 Open English Wordnet 2023 Copyright 2023\n  15 WordNet 3.1 Copyright 2011\n"
    (folder / "data.noun").write_text(licence + (folder / "data.noun").read_text())
    index.write_text(re.sub(r"\d+$", "0", index.read_text(), flags=re.MULTILINE))
    with pytest.warns(PolysemWarning, match="oewn:2023 has no tag counts"):
        [result] = Disambiguator("fast", folder).disambiguate("Blorf.")
    assert result.wordnet == "oewn:2023"


def test_open_english_wordnet_s_folder_knows_its_year_better_than_its_licence(folder):
    licence = "  5 Open English Wordnet 2023 Copyright 2023\n  15 WordNet 3.1 Copyright 2011\n"
    (folder / "data.noun").write_text(licence + (folder / "data.noun").read_text())
    assert WordNet(folder.rename(folder.with_name("oewn2024"))).version == "oewn:2024"


def test_a_damaged_line_of_the_index_is_named(folder):
    index = folder / "index.sense"
    index.write_text(index.read_text().replace("bank%1", "bank%9", 1))
    with pytest.raises(PolysemError, match=r"damaged \(at 'bank%9"):
        WordNet(folder).senses("plant", "n")


def test_entries_on_demand_equal_the_whole_index(real):
    wordnet = WordNet(real("wordnet"))
    for (lemma, pos), senses in list(wordnet.entries.items())[::23]:
        assert wordnet.senses(lemma, pos) == senses


def test_no_longer_entry_is_passed_over(real, monkeypatch):
    wordnet = WordNet(real("wordnet"))
    lemmas = [lemma for lemma, _ in wordnet.entries if not lemma.isalpha()][::150]
    forms = [form for pos in "nv" for form in wordnet.irregular_forms(pos) if "_" in form][::5]
    text = " ".join([*lemmas, *forms, "took care of mothers-in-law, re-elected"]).replace("_", " ")
    found = list(Lemmatizer(wordnet).phrases(text, word_spans(text)))
    monkeypatch.setattr(WordNet, "has_start", lambda *_: True)  # so every run of words is tried
    assert found == list(Lemmatizer(wordnet).phrases(text, word_spans(text)))
    assert sum(last > first + 1 for first, last, _ in found) > 400


def test_tabs_may_part_the_index_s_fields(folder):
    senses, index = WordNet(folder).senses("bank", "n"), folder / "index.sense"
    index.write_text(index.read_text().replace(" ", "\t"))
    assert WordNet(folder).senses("bank", "n") == senses
