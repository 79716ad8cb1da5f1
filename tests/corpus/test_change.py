"""The measure of change, on made-up vectors."""

from collections import Counter
from itertools import islice

import numpy as np
import pytest
from scipy.stats import false_discovery_control

from polysem.change.measure import measure
from polysem.change.sample import spread
from polysem.core.vectors import unit

AXES = np.eye(32)


def measured(vectors, groups, forms=None, sources=None, is_ordered=True):
    forms = np.array(forms if forms is not None else ["a"] * len(groups))
    vectors = unit(vectors)
    return measure(
        vectors, vectors, np.array(groups), forms, sources or [""] * len(groups), is_ordered, 2000
    )


def noise(rng, size):
    return AXES[0] + rng.normal(0, 0.08, (size, 32))


def test_the_mean_distance_and_its_shuffled_value_by_hand():
    """Of the six pairs, four lie a right angle apart."""
    found = measured(AXES[[0, 0, 1, 1]], [0, 0, 1, 1])
    assert (found.change, found.is_hopeless) == (1, True)
    assert (found.shuffled, found.p) == pytest.approx((2 / 3, 1 / 3), abs=0.04)


def test_a_polysemous_word_scores_high_but_has_not_changed():
    rng, groups = np.random.default_rng(0), np.repeat([0, 1], 40)
    stable = measured(noise(rng, 80) + 2 * AXES[np.arange(80) % 2 + 1], groups)
    moved = measured(noise(rng, 80) + 0.5 * AXES[groups + 1], groups)
    assert stable.change > moved.change
    assert (stable.p > 0.3, moved.p < 0.001, moved.low > moved.shuffled) == (True, True, True)


def test_random_halves_flag_nothing_though_texts_differ():
    rng, texts = np.random.default_rng(0), np.repeat(np.arange(16), 6)
    words = [noise(rng, 96) + rng.normal(0, 0.08, (16, 32))[texts] for _ in range(40)]
    by_text = [measured(vectors, texts % 2, sources=list(map(str, texts))).p for vectors in words]
    by_use = [measured(vectors, texts % 2).p for vectors in words[:5]]
    assert (false_discovery_control(by_text) < 0.05).sum() <= 1
    assert 0.4 < np.mean(by_text) < 0.6
    assert max(by_use) < 0.01


@pytest.mark.parametrize("plurals", [(0, 1), (0.1, 0.9)])
def test_grammatical_form_does_not_pass_for_change(plurals):
    rng, groups = np.random.default_rng(0), np.repeat([0, 1], 50)
    is_plural = rng.random(100) < np.array(plurals)[groups]
    vectors = noise(rng, 100) + 0.6 * is_plural[:, None] * AXES[1]
    found, blind = measured(vectors, groups, is_plural.astype(str)), measured(vectors, groups)
    assert (found.p > 0.05, blind.p < 0.001) == (True, True)
    assert found.change < blind.change - 0.05


def test_frequency_does_not_pass_for_change():
    rng = np.random.default_rng(0)
    few, many = (measured(noise(rng, 100 + n), [0] * 100 + [1] * n) for n in (10, 100))
    assert few.change == pytest.approx(many.change, abs=0.015)
    assert few.high - few.low > many.high - many.low


def test_the_change_is_placed_between_two_groups():
    rng, groups = np.random.default_rng(0), np.repeat(np.arange(4), 15)
    assert measured(noise(rng, 60) + AXES[1] * (groups > 2)[:, None], groups).between == (2, 3)


def test_a_sample_is_seeded_and_spread_over_the_texts():
    texts = {"long": range(1000), "short": range(2), "middle": range(20)}
    first, again, other = (list(islice(spread(texts, seed, "w"), 12)) for seed in (0, 0, 1))
    assert first == again != other
    assert Counter(name for name, _ in first) == {"long": 5, "middle": 5, "short": 2}
