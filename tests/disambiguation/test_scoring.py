from collections import Counter
from pathlib import Path

import pytest

from polysem.core.errors import PolysemError
from polysem.core.use import Use
from polysem.datasets.english import SplitParams, dev_instances
from polysem.datasets.scoring import accuracy, calibration_error, precision_recall_f1
from polysem.dictionaries.wordnet import WordNet
from polysem.heads.candidates import sense_ranks
from polysem.papers.dece2s.baselines import first_sense, most_frequent


def test_f1_by_hand():
    gold = {"a": ["x", "y"], "b": ["x"], "c": ["x"], "d": ["x"]}
    predicted = {"a": ["y"], "b": ["x", "z"], "c": ["z"], "unknown": ["x"]}
    assert precision_recall_f1(gold, predicted) == pytest.approx((50, 37.5, 300 / 7))
    assert precision_recall_f1(gold, {}) == (0, 0, 0)


def test_accuracy_needs_a_prediction_for_each_pair():
    assert accuracy([True, False, True, True], [True] * 4) == 75
    with pytest.raises(PolysemError, match="2 gold labels but 1"):
        accuracy([True, False], [True])


def test_the_split_takes_whole_sentences_evenly_from_each_document():
    ids = [f"d{d}.s{s}.t{t}" for d in range(4) for s in range(40) for t in range(2)]
    dev = dev_instances(ids, SplitParams(dev_share=0.05, seed=1))
    assert set(Counter(name.split(".")[0] for name in dev).values()) == {4}
    assert all(name[:-1] + "0" in dev and name[:-1] + "1" in dev for name in dev)
    assert dev == dev_instances(ids, SplitParams(dev_share=0.05, seed=1))
    assert dev != dev_instances(ids, SplitParams(dev_share=0.05, seed=2))


def test_ranks_and_the_commonest_sense_come_from_the_training_counts():
    uses = [Use("bank", 0, 4, "bank", "n", "a"), Use("run", 0, 3, "run", "v", "b")]
    counts, wordnet = Counter({"bank%1:17:01::": 2}), WordNet(Path("data/sample/wordnet"))
    ranks = [sense_ranks(wordnet.senses(use.lemma, use.pos), counts).tolist() for use in uses]
    assert ranks == [[2, 1], [1.5, 1.5]]
    assert most_frequent(uses, wordnet, counts) == {"a": ["bank%1:17:01::"], "b": ["run%2:38:00::"]}
    assert first_sense(uses, wordnet)["a"] == ["bank%1:14:00::"]


def test_calibration_error_by_hand():
    assert calibration_error([(0.9, True), (1.0, False), (0.5, True)]) == pytest.approx(140 / 3)
