"""The word's classifier and the verdicts on an entry, on made-up vectors."""

import numpy as np
import pytest
from scipy.special import softmax

from polysem.induction.attestation import attestations, unlisted
from polysem.model.classifier import ExampleClassifier, WordClassifier
from polysem.model.evidence import UseRows
from polysem.model.manifest import shipped_manifest
from polysem.model.match import Match

SPEC, VERDICTS = shipped_manifest().classifier, shipped_manifest().attestation
KIND = SPEC.entry


def blobs(*sizes, seed=0):
    kinds = np.repeat(np.arange(len(sizes)), sizes)
    noise = np.random.default_rng(seed).normal(0, 0.1, (len(kinds), 32))
    return (np.eye(32)[kinds] + noise).astype("f"), kinds


def test_each_use_is_predicted_from_the_others_as_a_slow_refit_does():
    features, _ = blobs(5, 4)
    prior, labels = np.random.default_rng(0).dirichlet([1, 1, 1], 9), {0: 2, 7: 1}
    targets, weights = prior.copy(), np.full(9, min(SPEC.vote, SPEC.votes / 7))
    targets[[0, 7]], weights[[0, 7]] = np.eye(3)[[2, 1]], 1
    centred = features - features.mean(0)
    kernel = centred @ centred.T / (centred**2).sum(1).mean() + KIND.intercept
    found = WordClassifier(features, SPEC).chances(prior, labels, KIND)
    for use in set(range(9)) - labels.keys():
        rest = np.delete(np.arange(9), use)
        gram = kernel[rest][:, rest] + np.diag(SPEC.ridge / weights[rest])
        guess = kernel[use, rest] @ np.linalg.solve(gram, targets[rest] - 1 / 3)
        expected = softmax(np.log(prior[use] + KIND.doubt) + SPEC.strength * guess)
        assert found[use] == pytest.approx(expected, abs=1e-4)
    assert found[[0, 7]].tolist() == np.eye(3)[[2, 1]].tolist()


def test_doubtful_uses_follow_their_like_and_a_rare_sense_keeps_its_own():
    features, _ = blobs(97, 3)
    prior = [[0.9, 0.08, 0.02]] * 89 + [[0.43, 0.55, 0.02]] * 8 + [[0.1, 0.05, 0.85]] * 3
    found = WordClassifier(features, SPEC).chances(np.array(prior), {}, KIND)
    assert found.argmax(1).tolist() == [0] * 97 + [2] * 3


def rows_of(vectors):
    return UseRows([vectors] * 4, np.zeros(len(vectors), int))


def test_examples_shift_no_sense_that_has_none():
    (examples, kinds), (uses, right) = blobs(5, 5), blobs(3, 3, seed=1)
    shown = {kind: rows_of(examples[kinds == kind]) for kind in (0, 1)}
    shifts = ExampleClassifier(shown, 3, SPEC).shifts(rows_of(uses))
    assert (shifts.argmax(1).tolist(), shifts[:, 2].any()) == (right.tolist(), False)


@pytest.mark.parametrize("size", [1, 3])
def test_equal_uses_keep_their_prior(size):
    found = WordClassifier(np.ones((size, 4), "f"), SPEC).chances(np.eye(2)[[1] * size], {}, KIND)
    assert found.argmax(1).tolist() == [1] * size


def verdicts(rows, groups=range(3)):
    matches = [Match(row, 0.99, groups) for row in rows]
    return attestations(matches, np.array([match.best for match in matches]), VERDICTS)


def test_a_sense_is_attested_by_a_clear_use_and_ruled_out_only_by_none_near():
    usual = [[0.98, 0.01, 0.01]] * 99
    assert verdicts([*usual, [0.04, 0.95, 0.01]]) == ["attested", "attested", "not attested"]
    assert verdicts([*usual, [0.44, 0.55, 0.01]]) == ["attested", "no clear use", "not attested"]
    assert verdicts(usual, [0, 0, 2]) == ["attested", "no clear use", "not attested"]


def test_among_many_uses_it_takes_a_clearer_one():
    usual, fair = [0.98, 0.01, 0.01], [0.24, 0.75, 0.01]
    assert [verdicts([usual] * n + [fair])[1] for n in (9, 999)] == ["attested", "no clear use"]


def test_uses_that_fit_far_worse_than_their_sense_s_others_are_new():
    fair, good = ([Match([0.9, 0.1], fit, range(2))] * 5 for fit in (0.75, 0.99))
    assert unlisted(good + fair, VERDICTS).tolist() == [False] * 5 + [True] * 5
    assert not unlisted(fair, VERDICTS).any()
