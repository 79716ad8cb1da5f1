import math

import numpy as np
import pytest
import torch
from support import ROOT

from benchmarks.plain import PlainInstances
from polysem.core.use import Use
from polysem.dictionaries.wordnet import WordNet
from polysem.fitting.space.training import any_gold_loss
from polysem.heads.inputs import Inputs
from polysem.heads.network import HeadSize, Standardize
from polysem.papers.dece2s.instances import Glosses, Instances
from polysem.papers.dece2s.model import (
    CapsuleNetwork,
    CapsuleParams,
    DecE2S,
    attend,
    compose,
    matching_loss,
    squash,
)
from polysem.papers.dece2s.stored import load_matcher, save_matcher

SIZE = HeadSize(hidden=8, width=4, dropout=0.1)
CAPSULE = CapsuleParams(count=3, width=4, layers=2, iterations=3, window=1)


def slow_squash(x):
    return (x @ x) / (1 + x @ x) * x / math.sqrt(x @ x)


def slow_layer(inputs, transforms, iterations):
    """Equations 1-5 as the paper writes them."""
    capsules = range(len(inputs))
    predicted = [[inputs[i] @ transforms[i, j] for j in capsules] for i in capsules]
    b = np.zeros((len(inputs), len(inputs)))
    for _ in range(iterations):
        c = [[math.exp(b[i, j]) / np.exp(b[i]).sum() for j in capsules] for i in capsules]
        v = [slow_squash(sum(c[i][j] * predicted[i][j] for i in capsules)) for j in capsules]
        b += [[v[j] @ predicted[i][j] for j in capsules] for i in capsules]
    return v


def test_squash_by_hand():
    squashed = squash(torch.tensor([[3.0, 4.0], [0.0, 0.0]]))
    torch.testing.assert_close(squashed, torch.tensor([[15 / 26, 20 / 26], [0, 0]]))


def test_routing_equals_the_slow_version():
    torch.manual_seed(0)
    network, embeddings = CapsuleNetwork(5, CAPSULE).requires_grad_(False), torch.randn(4, 5)
    for embedding, result in zip(embeddings, network(embeddings), strict=True):
        capsules = [slow_squash(u) for u in network.expand(embedding).view(3, 4).numpy()]
        for transforms in network.transforms.numpy():
            capsules = slow_layer(capsules, transforms, 3)
        np.testing.assert_allclose(result, capsules, atol=1e-5)


def test_the_signal_survives_many_layers():
    torch.manual_seed(0)
    deep = CapsuleParams(count=10, width=50, layers=6, iterations=3, window=8)
    assert CapsuleNetwork(64, deep)(torch.randn(8, 64)).norm(dim=-1).mean() > 0.3


def test_attention_by_hand():
    capsules = torch.tensor([[[math.log(2), 0.0]]])
    states = torch.tensor([[[1.0, 0], [0, 1], [0, 3], [9, 9]]])
    mask = torch.tensor([[True, True, True, False]])
    # Global weights 2:1:1. The window around position 2 holds tokens 1 and 2, with weights 1:1.
    weights = attend(capsules, states, mask, torch.tensor([2]), 1, 1)[:, 0, 0]
    torch.testing.assert_close(weights, torch.tensor([[0.5, 0.25, 0.25, 0], [0, 0.5, 0.5, 0]]))


def test_composition_by_hand():
    length = math.log(3) ** 0.5
    sense, weights = compose(torch.tensor([[[length, 0], [0, 0]]]))
    torch.testing.assert_close(weights, torch.tensor([[0.75, 0.25]]))
    torch.testing.assert_close(sense, torch.tensor([[0.75 * length, 0]]))


def test_losses_ignore_padding():
    logits, gold = torch.tensor([[math.log(3), 0, -math.inf]]), torch.tensor([[True, False, False]])
    assert matching_loss(logits, gold) == pytest.approx(-math.log(0.75 * 0.5) / 2)
    assert any_gold_loss(logits, gold).mean() == pytest.approx(-math.log(0.75))


def test_a_sense_vector_depends_on_neither_its_batch_nor_a_save(encoder, tmp_path):
    states = encoder.encode(
        [Use("The far bank of the river.", 8, 12, "bank"), Use("Run!", 0, 3, "run")]
    )
    head = DecE2S(states.tokens.shape[1], SIZE, CAPSULE).eval()
    save_matcher(tmp_path, head, {})
    together = head.contexts(Inputs(states, np.array([0, 1]), head.device))
    alone = load_matcher(tmp_path).contexts(Inputs(states, np.array([1]), head.device))
    torch.testing.assert_close(alone[0], together[1], atol=5e-3, rtol=0)


def test_folded_standardisation_equals_the_plain_one():
    layer, x, weight = Standardize(3), 5 + 2 * torch.randn(9, 3), torch.randn(2, 3)
    layer.measuring = True
    expected = (x - x.mean(0)) / x.std(0, correction=0) @ weight.T
    torch.testing.assert_close(layer.through(weight, x), expected, atol=1e-4, rtol=0)


def test_sharing_glosses_and_contexts_changes_no_logit(encoder):
    wordnet, text = WordNet(ROOT / "data/sample/wordnet"), "A plant by the bank, and a bank."
    uses = [Use(text, 2, 7, "plant", "n"), *(Use(text, n, n + 4, "bank", "n") for n in (15, 27))]
    texts = [wordnet.gloss_use(s.synset) for w in ("bank", "plant") for s in wordnet.senses(w, "n")]
    glosses = Glosses(texts, encoder.encode(texts))
    head, given = DecE2S(384, SIZE, CAPSULE).eval(), (dict(enumerate(uses)), encoder.encode(uses))
    shared, plain = (
        kind(*given, glosses, wordnet).score(head, np.arange(3))[0]
        for kind in (Instances, PlainInstances)
    )
    torch.testing.assert_close(shared, plain)
