"""WordNet folders as users have them: another edition, or a copy that was cut short."""

import re
import shutil

import pytest
from support import ROOT

from polysem.core.errors import PolysemError, PolysemWarning
from polysem.dictionaries.wordnet import WordNet
from polysem.disambiguation.disambiguator import Disambiguator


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
