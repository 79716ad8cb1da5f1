import pytest
import torch
from support import flip_a_bit

from polysem.core.errors import PolysemError, PolysemWarning
from polysem.core.passes import Pace
from polysem.training.loop import Task, TrainingParams, fit, rate


class Params(TrainingParams):
    section = "toy"


def train(key, stop_at=None, scores=None, scale=1.0, parts=1, dropout=0.3):
    torch.manual_seed(0)
    network = torch.nn.Sequential(torch.nn.Dropout(dropout), torch.nn.Linear(3, 1))
    data, seen = torch.randn(12, 3), []

    def loss(rows):
        seen.append(network[1].weight.clone())
        if len(seen) == stop_at:
            raise KeyboardInterrupt
        return scale * (network(data[rows]) - 1).square().mean()

    def check():
        return {"score": scores.pop(0) if scores else -(network(data) - 1).square().mean().item()}

    task = Task("toy", key, network, lambda r: r.permutation(12).reshape(3, 4), loss, check, 20, 4)
    params = Params(batch_size=4, learning_rate=0.1, weight_decay=0, warmup=0.1, patience=2, seed=0)
    return (
        *fit(task, params.model_copy(update={"parts": parts}), lambda point: None),
        network[1].weight,
        seen,
    )


def test_a_resumed_run_equals_an_unbroken_one(monkeypatch):
    monkeypatch.setattr(Pace, "is_due", True)
    curve, _, weights, _ = train("unbroken")
    with pytest.raises(KeyboardInterrupt):
        train("broken", stop_at=11)
    resumed_curve, _, resumed_weights, steps = train("broken")
    assert len(steps) == 10
    assert resumed_curve == curve
    assert torch.equal(resumed_weights, weights)


def test_a_damaged_checkpoint_is_redone(tmp_path, monkeypatch):
    monkeypatch.setenv("POLYSEM_CACHE", str(tmp_path))
    _, _, weights, _ = train("damaged")
    assert train("damaged")[3] == []
    flip_a_bit(*tmp_path.glob("checkpoints/toy-*.safetensors"))
    _, _, again, steps = train("damaged")
    assert (len(steps), torch.equal(again, weights)) == (20, True)


def test_unequal_parts_of_a_batch_sum_to_its_gradient():
    torch.testing.assert_close(train("thirds", parts=3, dropout=0)[2], train("whole", dropout=0)[2])


def test_training_stops_when_dev_does_not_rise_and_keeps_the_best_weights():
    curve, best, weights, seen = train("patience", scores=[1, 5, 4, 5, 9])
    assert ([point["step"] for point in curve], best["step"]) == ([4, 8, 12, 16], 8)
    assert torch.equal(weights, seen[8])


def test_divergence_names_the_param():
    with pytest.raises(PolysemError, match=r"toy\.learning_rate"):
        train("diverging", scale=float("nan"))


def test_the_rate_rises_and_falls():
    assert [rate(step, 6, 1 / 3) for step in range(6)] == [0.5, 1, 1, 0.75, 0.5, 0.25]


def test_training_needs_no_cache(tmp_path, monkeypatch, unwarned):
    weights = train("kept")[2]
    (tmp_path / "file").touch()
    monkeypatch.setenv("POLYSEM_CACHE", str(tmp_path / "file/cache"))
    with pytest.warns(PolysemWarning, match="cannot be written"):
        assert torch.equal(train("unkept")[2], weights)
