"""The measure of change, on made-up vectors."""

from collections import Counter
from itertools import islice

import numpy as np
import pytest
from scipy.stats import false_discovery_control

from polysem.change.explanation import trend
from polysem.change.measure import GroupedUses, measure, screening_score
from polysem.change.sample import spread
from polysem.change.verdicts import bars, candidates, verdicts
from polysem.core.vectors import unit

AXES = np.eye(32)


def grouped(vectors, groups, forms=None, sources=None):
    forms = np.array(forms if forms is not None else ["a"] * len(groups))
    vectors = unit(vectors)
    return GroupedUses(vectors, vectors, np.array(groups), forms, sources or [""] * len(groups))


def measured(*args, **options):
    return measure(grouped(*args, **options), is_ordered=True, words=30)


def noise(rng, size):
    return AXES[0] + rng.normal(0, 0.08, (size, 32))


def test_the_measure_and_its_shuffled_value_by_hand():
    """One deal in three parts the two axes. In the others, the uses within groups lie further
    apart than those across them.
    """
    found = measured(AXES[[0, 0, 1, 1]], [0, 0, 1, 1])
    assert (found.distance, found.change, found.is_hopeless) == (1, 1, True)
    assert (found.shuffled, found.p) == pytest.approx((1 / 3, 1 / 3), abs=0.04)
    # The distance is 3/4, and that within the groups is 0 and 1/2.
    found = measured(AXES[[0, 0, 0, 0, 0, 1, 1, 1]], [0] * 4 + [1] * 4)
    assert found.change == pytest.approx(3 / 4 * (3 / 4 - 1 / 4) ** 0.5)


def test_a_polysemous_word_has_a_high_distance_but_no_change():
    rng, groups = np.random.default_rng(0), np.repeat([0, 1], 40)
    stable = measured(noise(rng, 80) + 2 * AXES[rng.permutation(80) % 2 + 1], groups)
    moved = measured(noise(rng, 80) + 0.5 * AXES[groups + 1], groups)
    assert (stable.distance > moved.distance, stable.change < moved.change / 2) == (True, True)
    assert (stable.p > 0.3, moved.p < 0.001, moved.low > moved.shuffled) == (True, True, True)


def test_a_slight_shift_is_significant_but_no_change():
    rng, groups = np.random.default_rng(0), np.repeat([0, 1], 200)
    slight, large = (measured(noise(rng, 400) + x * AXES[groups + 1], groups) for x in (0.06, 0.5))
    assert max(slight.p, large.p) < 0.001
    assert [is_changed for _, is_changed in verdicts([slight, large], 2, 0.05)] == [False, True]


def shifted(rng, shift):
    groups = np.repeat([0, 1], 100)
    return measured(noise(rng, 200) + groups[:, None] * shift, groups)


def marks(found):
    return [is_changed for _, is_changed in verdicts(found, len(found), 0.05)]


def test_drift_that_the_words_share_is_no_change():
    rng = np.random.default_rng(0)
    alone = [shifted(rng, 0.16 * AXES[n]) for n in range(2, 12)]
    assert (marks(alone), max(bars(alone)) < 0.08) == ([True] * 10, True)
    together = [shifted(rng, 0.14 * AXES[n] + 0.08 * AXES[1]) for n in range(2, 12)]
    moved = shifted(rng, 0.4 * AXES[12] + 0.08 * AXES[1])
    assert marks([*together, moved]) == [False] * 10 + [True]


def test_words_that_gain_a_sense_together_have_changed():
    rng = np.random.default_rng(0)
    assert marks([shifted(rng, 0.5 * AXES[1]) for _ in range(5)]) == [True] * 5


def test_drift_is_judged_between_a_word_s_own_two_groups():
    rng, groups = np.random.default_rng(0), np.repeat([0, 1, 2], 60)
    drift = 0.1 * np.array([0, 0, 1])[groups, None] * AXES[1]
    found = [measured(noise(rng, 180) + drift, groups) for _ in range(6)]
    early = measured(noise(rng, 180) + np.array([-0.2, 0.2, 0])[groups, None] * AXES[2], groups)
    *late, first = bars([*found, early])
    assert (min(late), first) == pytest.approx((0.15, 0.07), abs=0.01)


def test_blocks_prove_less_than_the_same_uses_as_known_texts():
    rng, groups = np.random.default_rng(0), np.repeat([0, 1], 100)
    habits = np.repeat(np.tile(np.linspace(-0.5, 0.5, 20), 2), 5) + 0.2 * groups
    vectors = noise(rng, 200) + habits[:, None] * AXES[1]
    texts = [str(n // 5) for n in range(200)]
    known, unknown = measured(vectors, groups, sources=texts), measured(vectors, groups)
    assert (known.unit, unknown.unit, unknown.p > 1.3 * known.p) == ("texts", "blocks", True)


def test_q_allows_for_every_screened_word():
    found = measured(AXES[[0, 0, 1, 1]], [0, 0, 1, 1])._replace(p=0.01)
    assert verdicts([found], 1, 0.05) == [(0.01, True)]
    assert verdicts([found], 20, 0.05) == [(pytest.approx(0.2), False)]


def test_a_small_sample_makes_the_changed_word_a_candidate():
    rng, groups = np.random.default_rng(0), np.repeat([0, 1], 10)
    words = [noise(rng, 20) + 2 * AXES[rng.integers(1, 3, 20)] for _ in range(9)]
    words.insert(4, noise(rng, 20) + 0.3 * AXES[groups + 1])
    assert candidates([screening_score(grouped(word, groups)) for word in words], 1) == [4]


def test_one_text_s_sense_is_not_gained():
    sides, is_new = np.repeat([0, 1], 50), np.arange(100) >= 80
    assert trend(is_new, sides, [str(n // 20) for n in range(100)]) is None
    assert trend(is_new, sides, [str(n) for n in range(100)]) == "gained"
    assert trend(is_new, 1 - sides, [str(n) for n in range(100)]) == "lost"


def test_random_halves_flag_nothing_though_texts_differ():
    rng, texts = np.random.default_rng(0), np.repeat(np.arange(40), 5)
    words = [noise(rng, 200) + rng.normal(0, 0.08, (40, 32))[texts] for _ in range(40)]
    by_text = [measured(vectors, texts % 2, sources=list(map(str, texts))).p for vectors in words]
    by_block = [measured(vectors, texts % 2).p for vectors in words]
    by_use = [measured(v, texts % 2, sources=list(map(str, range(200)))).p for v in words[:5]]
    for chances in (by_text, by_block):
        assert (false_discovery_control(chances) < 0.05).sum() <= 1
        assert 0.4 < np.mean(chances) < 0.6
    assert max(by_use) < 0.01


@pytest.mark.parametrize("plurals", [(0, 1), (0.1, 0.9)])
def test_grammatical_form_does_not_pass_for_change(plurals):
    rng, groups = np.random.default_rng(0), np.repeat([0, 1], 50)
    is_plural = rng.random(100) < np.array(plurals)[groups]
    vectors = noise(rng, 100) + 0.6 * is_plural[:, None] * AXES[1]
    found, blind = measured(vectors, groups, is_plural.astype(str)), measured(vectors, groups)
    assert (found.p > 0.05, blind.p < 0.001) == (True, True)
    assert found.distance < blind.distance - 0.05
    assert found.change < blind.change / 2
    assert [is_changed for _, is_changed in verdicts([found, blind], 2, 0.05)] == [False, True]


def test_frequency_does_not_pass_for_change():
    rng = np.random.default_rng(0)
    few, many = (measured(noise(rng, 100 + n), [0] * 100 + [1] * n) for n in (10, 100))
    assert few.distance == pytest.approx(many.distance, abs=0.015)
    assert max(few.change, many.change) < 0.015
    assert few.high - few.low > many.high - many.low


def test_a_group_of_one_text_has_a_score():
    rng, groups = np.random.default_rng(0), np.repeat([0, 1], 10)
    found = measured(noise(rng, 20) + AXES[groups + 1], groups, sources=[*"a" * 10, *"bc" * 5])
    assert found.is_hopeless and 0.2 < found.low <= found.change <= found.high < 0.6


def test_the_change_is_placed_between_two_groups():
    rng, groups = np.random.default_rng(0), np.repeat(np.arange(4), 15)
    assert measured(noise(rng, 60) + AXES[1] * (groups > 2)[:, None], groups).between == (2, 3)


def test_a_sample_is_seeded_and_spread_over_the_texts():
    texts = {"long": range(1000), "short": range(2), "middle": range(20)}
    first, again, other = (list(islice(spread(texts, seed, "w"), 12)) for seed in (0, 0, 1))
    assert first == again != other
    assert Counter(name for name, _ in first) == {"long": 5, "middle": 5, "short": 2}
