"""One sense or several, at either grain."""

from collections import Counter
from functools import partial

import numpy as np
import pytest
from support import ROOT

from polysem.clustering.ward import Clustering
from polysem.core.params import read_params
from polysem.core.use import Use
from polysem.core.vectors import unit
from polysem.fitting.calibration.splitter import (
    ALONE,
    SenseVectors,
    SplitterParams,
    fit_splitter,
    sense_cases,
)
from polysem.induction.grain import find_grains
from polysem.induction.represented import Represented
from polysem.model.manifest import Splitter, shipped_manifest
from polysem.model.splitting import (
    Halves,
    forms_of,
    shadow_sense,
    split_chance,
    split_features,
    without_forms,
)

PARAMS = SplitterParams(**read_params(ROOT / "shipped/params.yaml")["splitter"])
INDUCTION = shipped_manifest().induction
SPEC = INDUCTION.languages["other"]


def word(seed, size=40, senses=2, by_form=0.0):
    """Noise about each sense's centre, and about each of two forms'."""
    rng = np.random.default_rng(seed)
    labels, halves = np.arange(size) % senses, np.arange(size) // senses % 2
    vectors = rng.normal(size=(senses, 64))[labels] + by_form * rng.normal(size=(2, 64))[halves]
    vectors += rng.normal(size=64) + rng.normal(size=(size, 64)) * rng.uniform(0.7, 1)
    uses = [Use("ab"[half * bool(by_form)], 0, 1, "a") for half in halves]
    return SenseVectors(uses, unit(vectors), labels)


def tree(vectors):
    return Clustering(vectors, np.ones(len(vectors)), SPEC.counts, SPEC.ward)


def grains(found, splitter=SPEC.splitter):
    share, doubt = INDUCTION.form_share, INDUCTION.form_doubt
    vectors = unit(without_forms(found.vectors, forms_of(found.uses), share, doubt))
    represented = Represented("formless", vectors, SPEC, vectors)
    return find_grains(represented, tree(vectors), splitter, partial(split_chance, splitter))


def test_the_cases_of_one_sense_and_of_two():
    senses = np.repeat(list("abc"), [50, 8, 2])
    cases = sense_cases(senses, np.random.default_rng(0), fewest=6, few=10, many=100)
    assert [(name, Counter(senses[rows])) for name, rows in cases] == [
        (ALONE, {"a": 50}),
        (ALONE, {"a": 10}),
        (ALONE, {"b": 8}),
        ("as they occur", {"a": 50, "b": 8}),
        ("5 uses each", {"a": 5, "b": 5}),
        ("9 to 1", {"a": 45, "b": 5}),
    ]


def test_the_features_of_two_pairs_at_a_right_angle():
    halves = Halves(np.eye(2)[[0, 0, 1, 1]], np.array([True, True, False, False]))
    assert split_features(halves) == pytest.approx([0, 1, 0.5, 0.5])


def test_a_fitted_splitter_splits_the_set_share_of_single_senses_and_every_pair():
    """The share has a standard error of 0.04, from 200 new words and the 200 of the threshold."""

    def cuts(found, rows):
        return found.vectors[rows], tree(found.vectors[rows]).cuts()

    params = PARAMS.model_copy(update={"draws": 1})
    fitted = fit_splitter([word(seed, 20) for seed in range(100)], cuts, params)
    ones = [grains(word(seed, 10, senses=1), fitted) for seed in range(200, 400)]
    share = np.mean([found.coarse.max() > 1 for found in ones])
    assert share == pytest.approx(PARAMS.coarse, abs=0.08)
    assert all(grains(word(seed, 6 + seed % 15), fitted).coarse.max() > 1 for seed in range(20))


def test_a_rare_sense_is_found_though_the_first_split_is_idle():
    """The common sense has two topics, which Ward parts before the five uses of the other."""
    kinds, rng = np.repeat([0, 1, 2], [200, 200, 5]), np.random.default_rng(0)
    vectors = np.eye(64)[kinds // 2] + 0.2 * np.eye(64)[2 + kinds] + rng.normal(0, 0.04, (405, 64))
    found = grains(word(0, 405)._replace(vectors=unit(vectors)))
    assert found.coarse.tolist() == [1] * 400 + [2] * 5


def test_a_sense_is_a_shadow_only_if_its_uses_are_like_those_of_a_likelier_one():
    spec, uses = shipped_manifest().classifier, word(0, 60)
    senses = np.where(uses.senses == 1, 2, np.arange(60) % 3 == 0)  # 1 has a third of 0's uses
    prior = np.array([[0.7, 0.2, 0.1], [0.4, 0.5, 0.1], [0.1, 0.1, 0.8]])[senses]
    assert shadow_sense(uses.vectors, senses, prior, spec) == 1
    assert shadow_sense(uses.vectors, np.where(senses == 1, 0, senses), prior, spec) is None
    few = slice(30)  # which leave it five uses, too few to tell
    assert shadow_sense(uses.vectors[few], senses[few], prior[few], spec) is None


@pytest.mark.parametrize("size", [8, 40, 3000])
def test_neither_the_count_nor_the_forms_make_a_second_sense(size):
    for one in (word(99, size, senses=1), word(99, size, senses=1, by_form=0.7)):
        assert grains(one).coarse.max() == 1


def test_a_few_uses_are_split_only_if_far_apart_and_then_doubtfully():
    two = word(0, 2)
    apart, alike = (grains(two._replace(vectors=np.eye(2)[[0, n]])) for n in (1, 0))
    assert (apart.coarse.tolist(), apart.is_doubtful) == ([1, 2], True)
    assert alike.coarse.tolist() == [1, 1]


@pytest.mark.parametrize(("gap", "senses"), [(0.05, [1, 1, 1]), (-0.05, [1, 1, 2])])
def test_a_few_uses_go_by_their_mean_cosine_across_and_not_by_the_furthest_two(gap, senses):
    """The third has cosines of 0.1 under and over their mean with the first two."""
    across = SPEC.least_cosine + gap
    cosines = [[1, 0.9, across - 0.1], [0.9, 1, across + 0.1], [across - 0.1, across + 0.1, 1]]
    three = word(0, 3)._replace(vectors=np.linalg.cholesky(cosines))
    assert grains(three).coarse.tolist() == senses


def test_forms_do_not_hide_further_senses():
    three = word(99, 60, senses=3, by_form=0.3)
    assert grains(three).coarse.tolist() == (three.senses + 1).tolist()


def test_the_fine_grain_parts_what_differs_a_little_inside_each_coarse_sense():
    """Two senses at a right angle, each with two topics. The gap between topics is about 0.13,
    so their chance is 0.2: enough for the fine grain alone.
    """
    splitter = Splitter(
        weights=[0, 10, 0, 0], bias=-2.7, fewest=6, fine=0.1, coarse=0.3, further=0.3, sure=0.5
    )
    kinds, rng = np.arange(80) % 4, np.random.default_rng(0)
    vectors = np.eye(64)[kinds % 2] + 0.4 * np.eye(64)[2 + kinds] + rng.normal(0, 0.04, (80, 64))
    found = grains(word(0, 80)._replace(vectors=unit(vectors)), splitter)
    assert (found.coarse.tolist(), found.fine.tolist()) == ([1, 2] * 40, [1, 2, 3, 4] * 20)
