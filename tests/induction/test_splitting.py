"""One sense or several."""

from types import SimpleNamespace

import numpy as np
import pytest
from support import ROOT

from polysem.core.params import read_params
from polysem.core.use import Use
from polysem.core.vectors import unit
from polysem.fitting.calibration.thresholds import (
    LabelledWord,
    ThresholdParams,
    error_rates,
    fit_thresholds,
    matched_sets,
)
from polysem.model.match import Match
from polysem.model.splitting import forms_of, verdict

PARAMS = ThresholdParams(**read_params(ROOT / "shipped/params.yaml")["thresholds"])


def word(seed, size=40, senses=2, by_form=0.0):
    """Noise about each sense's centre and, with `by_form`, about each of two forms'."""
    rng = np.random.default_rng(seed)
    labels, forms = np.arange(size) % senses, np.arange(size) // 2 % 2
    vectors = rng.normal(size=(senses, 64))[labels] + by_form * rng.normal(size=(2, 64))[forms]
    vectors += rng.normal(size=64) + rng.normal(size=(size, 64)) * rng.uniform(0.7, 1)
    uses = [Use("ab"[form], 0, 1, "a", id=f"{seed} {n}") for n, form in enumerate(forms)]
    return LabelledWord(uses, [unit(vectors)], labels)


@pytest.fixture(scope="module")
def fitted():
    return fit_thresholds([word(seed) for seed in range(20)], PARAMS)


def test_sets_of_one_sense_and_of_several_have_the_same_sizes():
    senses = np.array(list("aaaaaaaaaabbbbbbc"))
    pairs = list(matched_sets(senses, 6, draws=3))
    assert [len(one) for one, _ in pairs[:2]] == [10, 6]
    for one, several in pairs:
        assert len(set(one)) == len(set(several)) >= 6
        assert len(set(senses[one])) == 1 < len(set(senses[several]))
    assert not list(matched_sets(np.zeros(20), 6))


def test_thresholds_tell_one_sense_from_two(fitted):
    words = [word(seed) for seed in range(30, 50)]
    vector = {use: row for w in words for use, row in zip(w.uses, w.views[0], strict=True)}

    def induce(uses):
        is_split, doubt = verdict(fitted, [np.stack([vector[u] for u in uses])], forms_of(uses))
        return [1 + is_split] * len(uses), doubt

    def first_sense(uses, entries, together=False):
        """It finds no fit in an entry that has lost a sense."""
        return [
            Match([1.0, 0.0][: len(entry)], len(entry) - 1, range(len(entry))) for entry in entries
        ]

    rates = error_rates(words, SimpleNamespace(match=first_sense), PARAMS, induce)
    assert rates["wrongly_split"] == 0
    assert rates["wrongly_merged"] < 25
    names = "inventory_accuracy", "wrongly_rejected", "new_sense_caught"
    assert [rates[name] for name in names] == [50, 0, 100]


@pytest.mark.parametrize("size", [8, 40, 3000])
def test_neither_the_count_nor_the_forms_make_a_second_sense(fitted, size):
    for one in (word(99, size, senses=1), word(99, size, senses=1, by_form=1)):
        assert not verdict(fitted, one.views, forms_of(one.uses))[0]


def test_a_few_uses_are_split_only_if_far_apart_and_then_doubtfully(fitted):
    forms = np.array(["a", "a"])
    assert verdict(fitted, [np.eye(2)], forms) == (True, True)
    assert not verdict(fitted, [np.eye(2)[[0, 0]]], forms)[0]


def test_forms_do_not_hide_a_second_sense(fitted):
    two = word(99, 40, by_form=0.3)
    assert verdict(fitted, two.views, forms_of(two.uses))[0]
