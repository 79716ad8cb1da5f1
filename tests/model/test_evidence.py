"""The scorer's features, its probabilities, its coarse senses and its fit, on made-up vectors."""

import numpy as np
import pytest

from polysem import Sense, Use
from polysem.fitting.calibration.scoring import CELLS, ScorerParams, Source, fit_scorer, least_score
from polysem.fitting.calibration.trials import LabelledEntry, Trials, withheld
from polysem.model.coarse import coarse_groups
from polysem.model.evidence import FEATURES, KINDS, Evidence, UseRows, letter_case
from polysem.model.manifest import CoarseSpec
from polysem.model.match import Match, matches

X, Y, Z = np.eye(3, dtype="f")


def defined(definitions, kind="defined"):
    size, view = len(definitions), np.array([definitions], "f")
    kinds = np.full(size, KINDS.index(kind))
    return Evidence(
        [view] * 3, np.zeros(size, int), np.zeros(size), np.arange(size) + 1, kinds, size
    )


def uses(vectors, case=0):
    return UseRows([np.array(vectors, "f").reshape(-1, 3)] * 3, np.full(len(vectors), case))


def test_the_features_by_hand():
    """A defined sense, and one with two capitalised examples at a right angle."""
    evidence = defined([X, 0 * X]).with_examples([uses([]), uses([X, Y], case=1)])
    [found] = evidence.features(uses([[0.6, 0, 0.8]], case=1), gap=0.05)
    assert [KINDS[kind] for kind in evidence.kinds] == ["defined", "shown"]
    common = {"bias": 1, "log_size": np.log(2)}
    first = {"definition_sense": 0.65, "definition_topic": 0.6, "definition_word": 0.6}
    first |= {"close_topic": 0.36, "capital": -0.5}
    second = {f"centre_{view}": 0.3 for view in ("sense", "topic", "word")}
    second |= {f"spread_{view}": 0.5 for view in ("sense", "topic", "word")}
    second |= {"capital": 0.5, "log_rank": np.log(2), "few": 0.5}
    for row, expected in zip(found, [first, second], strict=True):
        named = {name: x for name, x in zip(FEATURES, row.tolist(), strict=True) if x}
        assert named == pytest.approx(common | expected)


@pytest.mark.parametrize(
    ("text", "case"),
    [
        ("Shares of Apple fell.", 1),
        ('They say, "Apple" is dear.', 1),
        ("I ate an apple.", -1),
        ("i ate an apple", 0),
        ("Apple pie is good.", 0),
        ("It fell. Apple pie is good.", 0),
        ("BUY AN APPLE", 0),
    ],
)
def test_letter_case_counts_only_where_it_is_a_choice(text, case):
    start = text.lower().index("apple")
    assert letter_case(Use(text, start, start + 5, "apple")) == case


def test_a_german_noun_s_capital_says_nothing():
    assert letter_case(Use("Das ist ein Apfel.", 12, 17, "Apfel", language="de")) == 0


def test_scores_add_up_to_one_unless_the_use_fits_none_or_has_no_choice():
    logits, least, is_sense = np.log([[3.0, 1, 10]]), np.log([2.0]), np.array([True, True, False])
    [fitting] = matches(logits[:, :2], least, is_sense[:2], [0, 1])
    assert (fitting.chances, fitting.fit) == (pytest.approx([0.75, 0.25]), pytest.approx(4 / 6))
    [refuted] = matches(logits, least, is_sense, [0, 1, 2])  # by examples of no sense
    assert (refuted.chances, refuted.fit) == (pytest.approx([0.375, 0.125, 0]), pytest.approx(0.25))
    [lone] = matches(logits[:, :2], least, is_sense[:2], [0, 0])
    assert lone.coarse_chances() == pytest.approx([0.8, 0.8])


def test_the_best_sense_is_in_the_likeliest_coarse_sense():
    assert Match([0.4, 0.25, 0.35], 1, [0, 1, 1]).best == 2
    assert Match([0.4, 0.25, 0.35], 1, [0, 1, 2]).best == 0


@pytest.mark.parametrize(
    ("first", "last", "groups"),
    [
        ({"family": "1"}, {"family": "1"}, [0, 1, 0]),
        ({}, {}, [0, 1, 2]),
        ({"family": "1"}, {"family": "2"}, [0, 1, 2]),
        ({"family": "1"}, {"family": "1", "is_name": True}, [0, 1, 2]),
        ({"family": "1", "pos": "n"}, {"family": "1", "pos": "v"}, [0, 1, 2]),
        ({"family": "1", "supersense": "tool"}, {"family": "1", "supersense": "tool"}, [0, 1, 2]),
    ],
)
def test_near_senses_are_joined_where_the_dictionary_allows(first, last, groups):
    spec = CoarseSpec(topic=0.5, stored=0.5, text=0.7, things=["tool"], structure=0.25)
    entry = [Sense("w", **first), Sense("w", **first), Sense("w", **last)]
    assert coarse_groups(entry, defined([X, Z, 0.8 * X + 0.6 * Y]), spec) == groups


def test_subsenses_of_one_parent_need_not_be_as_near():
    spec = CoarseSpec(topic=0.5, stored=0.5, text=0.7, things=[], structure=0.25)
    for parents, groups in {"ab": [0, 1], "aa": [0, 0]}.items():
        entry = [Sense("w", family="1", parent=parent) for parent in parents]
        assert coarse_groups(entry, defined([X, 0.6 * X + 0.8 * Y]), spec) == groups


def test_a_sense_is_usual_as_far_as_the_bare_word_has_it():
    views = [np.array([[X, Y], [0.8 * X + 0.6 * Y] * 2])] * 3
    [found] = defined([X, Y])._replace(views=views).features(uses([Y]))
    assert found[:, FEATURES.index("usual_sense")] == pytest.approx([0.8, 0.6])
    assert found[:, FEATURES.index("bare_sense")] == pytest.approx([0.6, 0.6])


def test_a_withheld_sense_leaves_no_trace_in_the_ranks():
    right = np.array([[True, False, False]])
    [word] = withheld(
        [LabelledEntry(uses([X]), defined([X, Y, Z]), right, np.array([0, 0, 2]), "en", 0)]
    )
    assert (word.evidence.ranks.tolist(), word.evidence.size) == ([1], 3)
    assert word.evidence.views[0].tolist() == [[Z.tolist()]]


def test_fitting_finds_the_weight_that_made_the_answers():
    rng = np.random.default_rng(0)
    cosines = rng.random((4000, 3), "f")
    right = np.eye(3, dtype=bool)[(6 * cosines + rng.gumbel(size=cosines.shape)).argmax(1)]
    rows = UseRows([cosines, 0 * cosines, 0 * cosines], np.zeros(4000, int))
    word = LabelledEntry(rows, defined([X, Y, Z]), right, np.arange(3), "en", 0)
    params = ScorerParams.load().model_copy(update={"missing": 0.001, "penalty": 1e-6})
    fitted = fit_scorer([Source.of([word])], {"defined": {"log_rank": 0.0}}, params)
    cell, trials = CELLS.index(("en", "defined")), Trials.of([word])
    weights = dict(zip(FEATURES, fitted.weights[cell], strict=True))
    assert (weights["definition_sense"], weights["log_rank"]) == (pytest.approx(6, rel=0.08), 0)
    # The trials' own arithmetic gives what the scorer does.
    logits = word.evidence.features(rows) @ fitted.weights[cell]
    found = matches(logits, fitted.least[[cell]], np.ones(3, bool), range(3))
    assert np.mean([not match.fits for match in found]) == pytest.approx(0.05, abs=0.003)
    scores = [max(match.chances) for match in found]
    assert trials.answers(fitted)[1] == pytest.approx(scores, abs=1e-4)
    kept = np.array(scores)[right[np.arange(4000), [match.best for match in found]]]
    assert 0.02 < (kept < least_score(trials, fitted, 0.03)).mean() <= 0.03
