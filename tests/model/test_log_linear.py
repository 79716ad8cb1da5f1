import pytest
from scipy.special import expit

from polysem.fitting.log_linear import fit_choices

OPTIONS = [{}, {"x": 1}, {"x": 1}]


def test_the_weight_gives_the_right_options_their_share():
    """Two options have the feature, so their odds are 2 * exp(weight)."""
    weight = fit_choices([(OPTIONS, [1, 2])] * 900 + [(OPTIONS, [0])] * 100, {})["x"]
    assert expit(weight + 0.693) == pytest.approx(0.9, abs=0.003)
    assert fit_choices([], {"x": 2}) == {"x": 2}
