"""What makes the CENTERWORD model train steadily and fast."""

import copy

import numpy as np
import pandas as pd
import pytest
import torch

from polysem.papers.centerword.pieces import HIDDEN, PADDING
from polysem.papers.centerword.training import LmParams, guessing_task, new_model
from polysem.papers.centerword.transformer import (
    Attention,
    CenterwordTransformer,
    Dropout,
    OneQuery,
    TransformerParams,
)

IDS = torch.tensor([[7, 8, HIDDEN, 9, 10], [HIDDEN, 11, 12, PADDING, PADDING]])


@pytest.fixture
def network():
    torch.manual_seed(0)
    size = {"layers": 2, "heads": 2, "width": 8, "feed_forward": 16, "dropout": 0.1}
    params = TransformerParams(**size, positions="centered")
    return CenterwordTransformer(params, pieces=20, targets=3).eval()


def test_one_query_gives_plain_attention_s_guesses_and_gradients(network):
    assert [type(layer.attention) for layer in network.decoder] == [OneQuery] * 2
    plain = copy.deepcopy(network)
    for layer in plain.decoder:
        layer.attention = Attention(8, 2)
    plain.load_state_dict(network.state_dict())
    guesses = [model(IDS) for model in (network, plain)]
    torch.testing.assert_close(*guesses)
    for guess in guesses:
        guess.logits.square().sum().backward()
    gradients = ({n: w.grad for n, w in model.named_parameters()} for model in (network, plain))
    torch.testing.assert_close(*gradients, atol=1e-4, rtol=1e-4)


def test_dropout_drops_its_share_and_keeps_the_mean():
    torch.manual_seed(0)
    dropped = Dropout(0.2)(torch.ones(301, 301))
    assert dropped.unique().tolist() == [0, 1.25]
    assert dropped.mean().item() == pytest.approx(1, abs=0.005)


def test_a_zero_start_attends_to_all_pieces_alike_and_still_learns(network):
    network.start_as_mean()
    guess = network(IDS)
    expected = torch.tensor([[1 / 5] * 5, [1 / 3] * 3 + [0] * 2])
    torch.testing.assert_close(guess.attention, expected[:, None].expand(2, 2, 5))
    guess.logits[:, 0].sum().backward()
    zeroed = [w for w in network.parameters() if w.dim() == 2 and not w.any()]
    assert len(zeroed) == 8 and all(w.grad.any() for w in zeroed)


def test_each_epoch_draws_a_word_s_contexts_anew(project, monkeypatch):
    monkeypatch.chdir(project)
    params = LmParams.load().model_copy(update={"per_word": 2})
    model, examples = new_model(TransformerParams.load(), params)
    task = guessing_task("", model, examples, params, 1)
    epochs = [np.concatenate(task.epoch(np.random.default_rng(seed))) for seed in (0, 1)]
    assert set(epochs[0]) != set(epochs[1])
    counts = pd.Series(examples.words[examples.train]).value_counts().clip(upper=2).to_dict()
    for rows in epochs:
        assert pd.Series(examples.words[rows]).value_counts().to_dict() == counts
