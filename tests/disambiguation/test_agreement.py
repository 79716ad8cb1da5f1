import numpy as np
import pytest

from polysem.papers.dece2s.agreement import agreement


def test_a_certain_use_beside_an_undecided_one():
    """With the floor, the first one's centred logarithms are plus and minus log(10001) / 2."""
    found = agreement(np.array([1.0, 0]), np.array([0.5, 0.5]), [3, 3], 1e-4)
    assert found == pytest.approx([0.5, 1, 0.7071, 0, 4.6052, 4.6052, 0.6931], abs=1e-4)


def test_the_order_of_the_uses_does_not_count():
    first, second = np.array([0.7, 0.2, 0.1]), np.array([0.1, 0.3, 0.6])
    found = agreement(first, second, [1, 1, 2], 1e-4)
    assert found == pytest.approx(agreement(second, first, [1, 1, 2], 1e-4))
    assert found[1] == pytest.approx(0.9 * 0.4 + 0.1 * 0.6)
