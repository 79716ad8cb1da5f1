"""MuCoW, CoarseWSD, English Wiktionary and MASC's map, as their documentation describes them."""

import json
from collections import Counter

from support import ROOT

from polysem import Use
from polysem.datasets.coarsewsd import read_coarsewsd
from polysem.datasets.dictionary_sets import elexis_uses
from polysem.datasets.english_wiktionary import read_entries
from polysem.datasets.masc import counted_map
from polysem.datasets.mucow import read_mucow
from polysem.fitting.suite import FITTED, STORED


def test_coarsewsd_s_targets_are_found_by_their_numbers(real):
    uses = [use for part in ("dev", "test") for use, _ in read_coarsewsd(real("coarsewsd"), part)]
    assert len({use.lemma for use in uses}) == 10
    assert sum(use.form != use.lemma for use in uses) == 2  # their own numbers are wrong


def test_mucow_s_sentences_and_senses(real):
    rows = list(read_mucow(real("mucow")))
    assert Counter(row.language for row in rows) == {"de": 4268, "fi": 2117, "ru": 1223, "ro": 4787}
    assert {row.translations for row in rows if row.word == "атлас"} == {("atlas",), ("satin",)}


def test_wiktionary_s_markup_and_inflections_are_left_out(tmp_path):
    def etymology(*definitions):
        senses = [{"sense": text, "examples": ["A <b>bat</b> &amp; ball"]} for text in definitions]
        return {"partsOfSpeech": [{"partOfSpeech": "Noun", "senses": senses}]}

    entry = [etymology("(sports) A <i>club</i>.", "plural of ba"), etymology("A form is flying.")]
    (tmp_path / "b").mkdir()
    (tmp_path / "b/ba.json").write_text(json.dumps({"bat": {"etymologies": entry}}))
    senses = [(1, "(sports) A club.", ["A bat & ball"]), (2, "A form is flying.", ["A bat & ball"])]
    assert list(read_entries(tmp_path)) == [("bat", "n", senses)]


def test_semcor_overrules_masc_s_map_where_it_has_enough_tags(tmp_path):
    tags = ["common"] * 8 + ["rare", "unmapped"]
    words = (
        f'<word text="{n}" break_level="SENTENCE_BREAK"/><word text="bank" sense="{tag}"/>'
        for n, tag in enumerate(tags)
    )
    (tmp_path / "semcor").mkdir()
    (tmp_path / "semcor/a.xml").write_text(f"<doc>{''.join(words)}</doc>")
    (tmp_path / "manual_map.txt").write_text("common\tx\nrare\ty\nunseen\tz\n")
    keyed = [(Use(f"{n}, Bank.", 3, 7, "bank"), key) for n, key in enumerate("aaaaabbcde")]
    expected = {"common": ["a", "b"], "rare": ["d", "y"], "unseen": ["z"]}
    assert counted_map(tmp_path, "xyz", keyed) == expected


def test_no_test_part_is_stored_and_no_set_for_evaluation_is_fitted_on():
    assert {part for _, part in STORED} == {"train", "dev"}
    assert not [name for name in FITTED if name.startswith(("coarsewsd", "elexis"))]
    dev, test = (
        {use.text for use in elexis_uses(ROOT / "data/sample/elexis", "en", part)}
        for part in ("dev", "test")
    )
    assert dev and test and not dev & test
