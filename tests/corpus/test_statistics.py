from collections import Counter

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest, chi2_contingency

from polysem.clustering.rules import WardParams
from polysem.core.use import Use
from polysem.corpus import portrait
from polysem.corpus.shares import design_effect, difference, share_rows
from polysem.text.window import cut, window


def test_a_share_by_hand():
    counts = pd.DataFrame({"a": [2], "b": [8]}, index=["x"])
    [row] = share_rows(counts, Counter(x=4000), {"x": 1})
    expected = {"count": 2, "share": 0.2, "low": 0.0567, "high": 0.5098, "rate": 500}
    assert row["senses"][0] == pytest.approx(expected, abs=1e-4)


def test_texts_of_one_sense_each_are_worth_about_one_hit_each():
    senses, counts = ["a"] * 20 + ["b"] * 20, pd.DataFrame({"a": [20], "b": [20]}, index=["x"])
    assert design_effect(senses, list(np.repeat(list("1234"), 10))) == pytest.approx(13)
    assert design_effect(senses, [""] * 40) == pytest.approx(1)
    assert design_effect(senses, list("1234") * 10) == design_effect(senses, ["1"] * 40) == 1
    [row], wilson = (
        share_rows(counts, {}, {"x": 10}),
        binomtest(2, 4).proportion_ci(method="wilson"),
    )
    assert (row["senses"][0]["low"], row["senses"][0]["high"]) == pytest.approx(wilson)


def test_texts_are_shuffled_whole():
    """Two of the six ways to deal four texts into two pairs keep the senses apart."""
    groups, senses = ["x"] * 20 + ["y"] * 20, ["a"] * 20 + ["b"] * 20
    by_text = difference(groups, senses, np.repeat(list("1234"), 10))
    assert (by_text.unit, by_text.p) == ("texts", pytest.approx(1 / 3, abs=0.04))
    by_hit = difference(groups, senses, [""] * 40)
    assert (by_hit.unit, by_hit.p, by_hit.cramers_v) == ("hits", 0.0005, 1)
    assert difference(groups, ["a"] * 40, [""] * 40) is None


def test_neighbours_without_a_source_are_shuffled_in_blocks():
    """A sense that fills one run of 50 hits may be one text's."""
    groups, senses = ["x"] * 1000 + ["y"] * 1000, ["a"] * 1950 + ["b"] * 50
    found = difference(groups, senses, [""] * 2000)
    assert (found.unit, found.p) == ("blocks", 1)
    assert difference(groups, ["a"] * 1000 + (["a"] * 19 + ["b"]) * 50, [""] * 2000).p < 0.001


def test_log_likelihood_equals_scipy():
    test = chi2_contingency([[12, 88], [30, 970]], correction=False, lambda_="log-likelihood")
    assert portrait.log_likelihood(12, 100, 30, 1000) == pytest.approx(test.statistic)
    assert portrait.log_likelihood(30, 1000, 12, 100) == pytest.approx(-test.statistic)


def word(seed, size=20):
    rng, senses = np.random.default_rng(seed), np.repeat([0, 1], size)
    vectors = np.eye(16)[senses] + rng.normal(0, 0.1, (2 * size, 16))
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True), senses


def test_real_clusters_are_stable_and_arbitrary_ones_are_not():
    vectors, senses = word(0)
    assert portrait.stability(vectors, [senses == 0, senses == 1], True, WardParams()) == [1, 1]
    odd = np.arange(40) % 2 == 1
    assert max(portrait.stability(vectors, [odd, ~odd], True, WardParams())) < 0.5


@given(st.text(" \nab,"), st.text(" \nab,"), st.integers(1, 4))
def test_a_cut_keeps_the_target_and_no_more_words_than_asked(left, right, side):
    near = cut(Use(f"{left}WORD{right}", len(left), len(left) + 4, "word"), side)
    assert near.form == "WORD"
    assert len(near.text.split()) <= 2 * side + 1
    assert "".join(near.text.split()) in "".join(f"{left}WORD{right}".split())


def test_an_encoder_sees_no_capitals_in_a_target():
    assert window(Use("В СССР ЗА́МОК, да", 7, 13, ""), 5) == Use("в ссср замок, да", 7, 12, "")
    assert window(Use("В СССР Замок", 7, 12, ""), 5).text == "В СССР Замок"
