"""One sense or several, at either grain."""

from functools import partial

import numpy as np
import pytest
from support import ROOT

from polysem.clustering.ward import Tree
from polysem.core.params import read_params
from polysem.core.use import Use
from polysem.core.vectors import unit
from polysem.fitting.calibration.splitter import (
    SenseVectors,
    SplitterParams,
    fit_splitter,
    matched_sets,
)
from polysem.induction.grain import find_grains
from polysem.induction.represented import Represented
from polysem.model.manifest import shipped_manifest
from polysem.model.splitting import Halves, forms_of, split_chance, split_features, without_forms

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


def grains(found, splitter=SPEC.splitter):
    share, doubt = INDUCTION.form_share, INDUCTION.form_doubt
    vectors = unit(without_forms(found.vectors, forms_of(found.uses), share, doubt))
    represented, rows = Represented("formless", vectors, SPEC, vectors), np.arange(len(vectors))
    return find_grains(represented, rows, splitter, partial(split_chance, splitter))


def test_sets_of_one_sense_and_of_several_have_the_same_sizes():
    senses = np.array(list("aaaaaaaaaabbbbbbc"))
    pairs = list(matched_sets(senses, 6, draws=3))
    assert [len(one) for one, _ in pairs[:2]] == [10, 6]
    for one, several in pairs:
        assert len(set(one)) == len(set(several)) >= 6
        assert len(set(senses[one])) == 1 < len(set(senses[several]))
    assert not list(matched_sets(np.zeros(20), 6))


def test_the_features_of_two_pairs_at_a_right_angle():
    """The centred cosines are 2/3 within a pair and -1/3 across, whose top eigenvalue is 4/3."""
    halves = Halves(np.eye(2)[[0, 0, 1, 1]], np.array([True, True, False, False]))
    assert split_features(halves) == pytest.approx([1 / 3, 0, 1, 0.5, 0.5])


def test_a_fitted_splitter_tells_one_sense_from_two():
    def halves(found, rows):
        return Halves(found.vectors[rows], Tree(found.vectors[rows]).cut(2, refine=True) == 1)

    fitted = fit_splitter([word(seed) for seed in range(20)], halves, PARAMS)
    ones, twos = (
        [grains(word(seed, 6 + seed % 15, n), fitted) for seed in range(30, 50)] for n in (1, 2)
    )
    assert np.mean([found.coarse.max() > 1 for found in ones]) == pytest.approx(
        PARAMS.coarse, abs=0.2
    )
    assert all(found.coarse.max() > 1 for found in twos)


@pytest.mark.parametrize("size", [8, 40, 3000])
def test_neither_the_count_nor_the_forms_make_a_second_sense(size):
    for one in (word(99, size, senses=1), word(99, size, senses=1, by_form=0.7)):
        assert grains(one).coarse.max() == 1


def test_a_few_uses_are_split_only_if_far_apart_and_then_doubtfully():
    two = word(0, 2)
    apart, alike = (grains(two._replace(vectors=np.eye(2)[[0, n]])) for n in (1, 0))
    assert (apart.coarse.tolist(), apart.is_doubtful) == ([1, 2], True)
    assert alike.coarse.tolist() == [1, 1]


def test_forms_do_not_hide_further_senses():
    three = word(99, 60, senses=3, by_form=0.3)
    assert grains(three).coarse.tolist() == (three.senses + 1).tolist()


def test_the_fine_grain_parts_what_differs_a_little_inside_each_coarse_sense():
    """Two senses at a right angle, each with two topics."""
    kinds, rng = np.arange(80) % 4, np.random.default_rng(0)
    vectors = np.eye(64)[kinds % 2] + 0.4 * np.eye(64)[2 + kinds] + rng.normal(0, 0.04, (80, 64))
    found = grains(word(0, 80)._replace(vectors=unit(vectors)))
    assert (found.coarse.tolist(), found.fine.tolist()) == ([1, 2] * 40, [1, 2, 3, 4] * 20)
