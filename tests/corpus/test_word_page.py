"""What the report, the terminal and the figures say of senses that are given."""

from pathlib import Path

import numpy as np
import pytest
from defusedxml import ElementTree
from lxml import html

from polysem import PolysemWarning, Use
from polysem.clustering.rules import WardParams
from polysem.clustering.ward import Tree
from polysem.corpus import page, portrait
from polysem.corpus.profiles import Profiles
from polysem.corpus.sorting import Sorted
from polysem.dictionaries.sense import Sense
from polysem.io.tables import Table
from polysem.model.match import Match
from polysem.report.figures import file_stems, save_figure, shares_figure
from polysem.text.morphologies import morphology

TEXTS = ["bank loan", "bank loan rate", "bank loan fee", "bank building", "bank river"]


def sorted_as(senses, **found):
    uses = [Use(text, 0, 4, "bank", language="en") for text in TEXTS]
    return Sorted("bank", uses, senses, np.eye(5), {"en": morphology("en")}, **found)


def cards(found, folder):
    word = page.describe(Profiles(found), [{}] * 5, Table(Path("t"), [], iter([])), None)
    page.write_report(folder / "page.html", [word], "t", "m")
    return html.parse(folder / "page.html").getroot().find_class("card")


def texts(element, name):
    return [" ".join(part.text_content().split()) for part in element.find_class(name)]


def test_a_sense_shows_its_finer_clusters(tmp_path):
    money, river = cards(sorted_as([1, 1, 1, 1, 2], finer=[1, 1, 1, 2, 3]), tmp_path)
    loans, building = (item.text_content() for item in money.find_class("finer")[0])
    assert loans.startswith("3 uses: loan")
    assert building.split() == ["1", "use:", "building", "bank", "building"]
    assert not river.find_class("finer")


def test_only_an_attestation_says_not_attested(tmp_path):
    entry = tuple(Sense("bank", name) for name in ("money", "shore", "tilt"))
    found = sorted_as(["money"] * 5, entry=entry)
    assert [texts(card, "tag") for card in cards(found, tmp_path)] == [[], [], []]

    found.attestations = {"money": "attested", "shore": "no clear use", "tilt": "not attested"}
    blank = Match(*[None] * len(Match._fields))
    found.matches = [blank._replace(chances=[1 - x, x, 0]) for x in (0, 0, 0.1, 0.2, 0.4)]
    shown = cards(found, tmp_path)
    assert [texts(card, "tag") for card in shown] == [[], ["no clear use"], ["not attested"]]
    assert texts(shown[1], "examples")[0].startswith("bank river")
    assert list(page.sense_lines(Profiles(found))) == [
        "bank:",
        "  money: 5 uses (100%)",
        "  shore: no clear use",
        "    nearest: bank river",
        "  tilt: not attested",
    ]


def test_senses_of_recursive_splits_are_stable():
    """One cut of the tree would part the first sense's two topics before the two small senses."""
    centres = np.repeat([[0, 0], [0, 6], [30, 0], [30, 4]], [40, 40, 10, 10], axis=0)
    vectors = centres + np.random.default_rng(0).normal(0, 0.2, centres.shape)
    senses = np.repeat([0, 1, 2], [80, 10, 10])
    assert len({*Tree(vectors).cut(3)[80:]}) == 1
    members = [senses == sense for sense in range(3)]
    assert portrait.stability(vectors, members, True, WardParams()) == [1, 1, 1]


def test_users_text_stays_text_in_a_figure(tmp_path):
    names = [r"$\nosuch$ <b>", "_x", "花"]
    figure = shares_figure(names[:2], names, [[0.5, 0.5, 0], [0, 0, 1]], "$a$")
    save_figure(figure, tmp_path / "a.svg")
    written = list(ElementTree.parse(tmp_path / "a.svg").getroot().itertext())
    assert [written.count(name) for name in [*names, "$a$"]] == [2, 2, 1, 1]
    with pytest.warns(PolysemWarning, match="save it as SVG"):
        save_figure(figure, tmp_path / "a.png")
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


def test_each_word_has_files_of_its_own_inside_the_folder():
    assert file_stems(["../a/b", "Essen", "essen", "свет"]) == ["_a_b", "Essen", "essen_2", "свет"]
