import numpy as np
import pytest

from polysem.fitting.calibration.matching import DictionaryParams, Trial, fit_weights
from polysem.model.evidence import Evidence, Match, matches, reestimated


def test_the_features_by_hand():
    """A defined sense, and one with two examples at a right angle."""
    x, y, z = np.eye(3, dtype="f")
    evidence = Evidence.of(np.stack([x, 0 * x]), [np.zeros((0, 3)), np.stack([x, y])], z)
    [found] = evidence.features(np.array([[0.6, 0, 0.8]], "f"), order=0.1, gap=0.05)
    assert evidence.kinds().tolist() == [0, 1]
    assert found == pytest.approx(
        np.array([[1, 0.65, 0, 0, 0, 0, 0.8], [1, 0, 0.3, 0.5, 0.5, 0, 0.8]])
    )


def test_examples_of_no_sense_count_against_the_fit():
    logits, least = np.log([[3.0, 1, 10]]), np.log([2.0])
    [match] = matches(logits, least, np.array([True, True, False]))
    assert (match.chances, match.fit, match.fits) == (
        pytest.approx([0.75, 0.25, 0]),
        pytest.approx(0.25),
        False,
    )
    [lone] = matches(logits[:, :1], least, np.array([True]))
    assert lone.chances == pytest.approx([0.6])


def test_a_sense_that_no_use_clearly_has_loses_the_doubtful_ones():
    chances = [[0.9, 0.08, 0.02]] * 30 + [[0.43, 0.55, 0.02]] * 8 + [[0.3, 0.1, 0.6]] * 4
    uses = np.eye(2)[[0] * 38 + [1] * 4]
    found = reestimated([Match(row, 1) for row in chances], uses, np.ones(42, bool))
    assert [match.best for match in found] == [0] * 38 + [2] * 4


def test_fitting_finds_the_weight_that_made_the_answers():
    rng = np.random.default_rng(0)
    cosines = rng.random((4000, 3))
    right = np.eye(3, dtype=bool)[(6 * cosines + rng.gumbel(size=cosines.shape)).argmax(1)]
    trial = Trial(np.stack([np.ones_like(cosines), cosines], -1), np.zeros(3, int), right, right)
    fitted = fit_weights(
        [trial], DictionaryParams.load().model_copy(update={"missing": 0.001}), 0.05
    )
    weights, least = fitted.weights, fitted.least
    assert weights[0][1] == pytest.approx(6, rel=0.08)
    evidence = np.log(np.exp(weights[0][0] + weights[0][1] * cosines).sum(1))
    assert (evidence < least[0]).mean() == pytest.approx(0.05, abs=0.003)
