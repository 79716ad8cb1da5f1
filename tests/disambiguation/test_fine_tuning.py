import numpy as np
import pytest
import torch
from support import ROOT

from polysem.core.use import Use
from polysem.dictionaries.wordnet import WordNet
from polysem.encoder.hardware import HardwareParams
from polysem.heads.network import HeadSize
from polysem.papers.dece2s.fine_tuning import JointParams, pair_logits, semcor_pairs, tuning_task
from polysem.papers.dece2s.joint import JointDecE2S
from polysem.training.loop import fit

USES = [Use(f"The bank{' is big' * n}.", 4, 8, "bank", "n", f"d.s{n}.t") for n in range(8)]


def model(encoder, glosses):
    torch.manual_seed(0)
    params = encoder.params.model_copy(update={"token_layers": [1], "target_layers": [1]})
    size, hardware = HeadSize(hidden=8, width=4, dropout=0), HardwareParams.load()
    return JointDecE2S(params, size, None, hardware, glosses=glosses).eval()


def training_pairs(wordnet, wrong):
    gold = {use.id: [wordnet.senses("bank", "n")[n % 2].key] for n, use in enumerate(USES)}
    return semcor_pairs(USES, USES[:1], gold, wordnet, wrong)


def test_an_epoch_has_every_right_gloss_and_draws_wrong_ones(real):
    wordnet = WordNet(real("wordnet"))
    some, every = training_pairs(wordnet, 2), training_pairs(wordnet, None)
    first, second = (some.draw(np.random.default_rng(seed)) for seed in (0, 1))
    for use in USES:
        assert sorted(some.same[n] for n in first if some.pairs[n][0] == use) == [0, 0, 1]
    assert set(first) != set(second)
    assert sorted(every.draw(np.random.default_rng(0))) == list(range(80))


def test_logits_come_in_the_pairs_order(encoder):
    network, pairs = model(encoder, False), [(USES[n], USES[0]) for n in (1, 3, 0, 2)]
    alone = [network([pair]).item() for pair in pairs]
    assert pair_logits(network, pairs) == pytest.approx(alone, abs=0.02)


def test_the_head_has_its_own_learning_rate(encoder):
    """Adam's first step moves a weight by the rate, whatever its gradient."""
    network, data = (
        model(encoder, True),
        training_pairs(WordNet(ROOT / "data/sample/wordnet"), None),
    )
    changes = {"epochs": 1, "learning_rate": 1e-4, "head_learning_rate": 1e-2, "weight_decay": 0}
    params = JointParams.load().model_copy(update=changes)
    task = tuning_task("rates", network, data, params, 0)
    assert np.mean(pair_logits(network, data.pairs)) == pytest.approx(0, abs=0.02), "half are right"
    watched = network.encoder.encoder.layer[0].output.dense, network.head.target_mlp[2]
    before = [layer.weight.detach().clone() for layer in watched]
    fit(task, params, lambda _: None)
    steps = [(x.weight - old).abs().max().item() for x, old in zip(watched, before, strict=True)]
    assert steps == pytest.approx([1e-4, 1e-2], rel=0.02)


def test_bfloat16_gives_nearly_the_same_logits_and_gradients(encoder):
    """A processor that lacks it only takes longer."""
    pairs, found = [(use, USES[0]) for use in USES], []
    for is_mixed in (False, True):
        network = model(encoder, True)
        network.is_mixed = is_mixed
        logits = network(pairs)
        logits.sum().backward()
        found.append((logits, network.encoder.encoder.layer[0].output.dense.weight.grad.flatten()))
    (exact, exact_gradient), (mixed, gradient) = found
    assert 0 < (mixed - exact).abs().max() < 0.02
    assert torch.cosine_similarity(gradient, exact_gradient, 0) > 0.99
