import math

import numpy as np
import pytest
import torch
from gensim.models import KeyedVectors
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chi2_contingency
from sklearn.cluster import AgglomerativeClustering
from sklearn.metrics import adjusted_rand_score, calinski_harabasz_score

from polysem.clustering.rules import Rule, WardParams
from polysem.clustering.ward import Clustering, Tree, calinski_harabasz
from polysem.core.params import read_params
from polysem.datasets.ari import ari, ari_by_word, weighted_ari
from polysem.fitting.calibration.same_sense import balanced_regression
from polysem.papers.centerword.model import word_attention
from polysem.papers.centerword.search import ClusterParams, Grid, GridScores, Setting
from polysem.papers.centerword.statistics import WordStatistics
from polysem.papers.centerword.transformer import CenterwordTransformer, TransformerParams
from polysem.papers.centerword.weights import Weigher, Weighting, WeightParams, chi_squared
from polysem.papers.centerword.word_vectors import WordVectorParams, build_word_vectors


def weigher():
    vectors = KeyedVectors(2)
    vectors.add_vectors(["ров", "ключ", "и"], np.array([[1, 0], [0, 2], [5, 5]], dtype=np.float32))
    statistics = WordStatistics(98, {"ров": 9, "и": 98})
    return Weigher(
        vectors, statistics, statistics, WeightParams(max_idf=4, count_repeats=True, side=9)
    )


def test_pieces_are_summed_within_a_head_before_the_maximum_over_heads():
    weights = np.array([[0.3, 0.3, 0.4, 0], [0.5, 0.0, 0.1, 0.4]], dtype=np.float32)
    np.testing.assert_allclose(word_attention(weights, [2, 0, 1]), [0.6, 0, 0.4])


def test_a_context_vector_by_hand():
    tokens = ["ров", "CENTERWORD", "ключ", ",", "ров", "неведомое"]
    attention = np.array([0.05, 0.3, 0.25, 0.1, 0.04, 0.26], dtype=np.float32)
    bags = weigher().bags([tokens], [attention], {"decoder": np.array([[3.0, 4.0]])})
    # ров: twice, idf ln(100 / 10), attention 0.09. ключ: idf capped at 4, attention 0.25, length 2.
    total = np.array([(2 * math.log(10)) ** 2 * 0.3, 4**2 * 0.5 * 2])
    unit = total / np.linalg.norm(total)
    np.testing.assert_allclose(bags.vectors(Weighting(tfidf=2, attention=0.5)), [unit], rtol=1e-5)
    combined = bags.vectors(Weighting.of(tfidf=2, attention=0.5, decoder=0.36))
    np.testing.assert_allclose(combined, [[*0.8 * unit, 0.36, 0.48]], rtol=1e-5)


def test_contexts_without_known_words_still_get_vectors():
    bags = weigher().bags([["."], []], [np.ones(1), np.ones(0)], {})
    assert bags.vectors(Weighting(tfidf=1, chi2=1)).tolist() == [[0, 0], [0, 0]]


def test_slices_of_the_contexts_give_the_same_vectors(monkeypatch):
    contexts = [["ров", "и"], [], ["ключ"], ["ключ", "ров", "ров"], ["и", "ключ"]]
    parts = {"decoder": np.arange(10.0).reshape(5, 2)}
    bags = weigher().bags(contexts, [np.arange(1.0, len(c) + 1) for c in contexts], parts)
    weighting = Weighting.of(tfidf=1, chi2=0.5, attention=1, decoder=0.5)
    whole = bags.vectors(weighting)
    monkeypatch.setattr("polysem.papers.centerword.weights.SLICE", 2)
    np.testing.assert_allclose(bags.vectors(weighting), whole, rtol=1e-6)


def test_chi_squared_equals_scipy():
    expected = chi2_contingency([[12, 88], [30, 970]], correction=False).statistic
    assert chi_squared(np.array([12]), 100, np.array([30]), 1000) == pytest.approx([expected])


@given(st.lists(st.tuples(st.sampled_from("abc"), st.integers(0, 3)), min_size=1, max_size=25))
def test_ari_equals_scikit_learn(pairs):
    gold, predicted = zip(*pairs, strict=True)
    assert ari(gold, predicted) == pytest.approx(adjusted_rand_score(gold, predicted))


def test_words_weigh_by_their_number_of_contexts():
    by_word = ari_by_word("aaaabb", "112212", "121234")
    assert by_word == {"a": (pytest.approx(-0.5), 4), "b": (1, 2)}
    assert weighted_ari(by_word) == pytest.approx(0)


def test_ward_equals_scikit_learn():
    vectors = np.random.default_rng(0).normal(size=(40, 5))
    for count in (2, 5):
        labels = Tree(vectors).cut(count)
        assert ari(labels, AgglomerativeClustering(count).fit_predict(vectors)) == 1


def test_the_search_finds_the_setting_that_separates_the_senses():
    contexts = [["ров", "и"], ["ров"], ["ключ", "и"], ["ключ"]]
    bags = weigher().bags(contexts, [np.ones(len(c)) for c in contexts], {})
    grid = Grid(tfidf=[0, 2])
    params = ClusterParams(counts=[3, 2], methods={"tfidf": grid})
    word = {"замок": bags}, {"замок": list("aabb")}, {"замок": [True] * 4}
    scores = GridScores.of(*word, grid, params, WardParams())
    chosen = scores.choose(setting.suits_one_set for setting in scores.settings)
    assert chosen == (Setting(Weighting(tfidf=2), Rule("clusters", 2)), 1)


def test_a_word_has_no_say_in_the_setting_that_it_is_scored_with():
    scores = GridScores(["a", "b"], np.array([[0.9, 0.1], [0.2, 0.4]]), np.array([1, 3]))
    assert scores.choose([True, True]) == ("a", pytest.approx((0.1 + 3 * 0.2) / 4))


def test_the_number_of_senses_follows_the_data():
    vectors = np.repeat(np.eye(4), 6, axis=0) + np.random.default_rng(0).normal(0, 0.1, (24, 4))
    for rule in (Rule("ratio", 0.6, True), Rule("per_sense", 6), Rule("calinski")):
        labels = Tree(vectors).labels(rule, [2, 3, 4, 5, 6])
        assert labels.tolist() == np.repeat([1, 2, 3, 4], 6).tolist()
    expected = calinski_harabasz_score(vectors, labels)
    assert calinski_harabasz(vectors, labels) == pytest.approx(expected)


def test_a_context_without_the_word_shapes_no_sense():
    vectors, two = np.array([[0.0], [1], [10], [11], [99]]), Rule("clusters", 2)
    for has_word, senses in [([1, 1, 1, 1, 0], [1, 1, 2, 2, 2]), ([1] * 5, [1, 1, 1, 1, 2])]:
        assert Clustering(vectors, has_word, [2], WardParams()).senses(two).tolist() == senses


def test_few_contexts_get_few_senses():
    vectors = np.repeat(np.eye(3), 2, axis=0) + np.random.default_rng(0).normal(0, 0.01, (6, 3))
    for size, senses in [(3, 2), (2, 3)]:
        word = Clustering(vectors, [True] * 6, [2, 3], WardParams(smallest_mean_size=size))
        assert word.senses(Rule("calinski")).max() == senses


def test_each_word_counts_alike_for_same_and_for_different():
    """The cosines are mirrored around 0.5, however many pairs each answer has."""
    cosines, same = np.r_[[0.8] * 3, [0.2] * 40], np.r_[[True] * 3, [False] * 40]
    slope, intercept = balanced_regression([(cosines, same)], 100)
    assert slope > 0 and -intercept / slope == pytest.approx(0.5, abs=1e-3)


def test_padding_gets_no_attention_and_changes_nothing():
    params = TransformerParams(
        layers=2, heads=4, width=16, feed_forward=32, dropout=0.1, positions="centered"
    )
    network = CenterwordTransformer(params, pieces=20, targets=3).eval()
    alone, padded = network(torch.tensor([[5, 2, 7]])), network(torch.tensor([[5, 2, 7, 0, 0]]))
    torch.testing.assert_close(padded.logits, alone.logits)
    torch.testing.assert_close(padded.attention[..., :3].sum(-1), torch.ones(1, 4))


@pytest.mark.parametrize("binary", [True, False])
def test_a_word2vec_file_is_keyed_by_normal_spelling(tmp_path, binary):
    table = KeyedVectors(2)
    table.add_vectors(["ещё", "еще", "Ёж"], np.array([[1, 1], [2, 2], [3, 3]], dtype=np.float32))
    table.save_word2vec_format(str(tmp_path / "w2v"), binary=binary)
    chosen = {
        "format": "word2vec_binary" if binary else "word2vec_text",
        "path": str(tmp_path / "w2v"),
    }
    loaded = build_word_vectors(WordVectorParams(**read_params()["word_vectors"] | chosen))
    assert {word: loaded[word][0] for word in loaded.index_to_key} == {"еще": 2, "еж": 3}


def test_very_many_contexts_are_clustered_through_a_sample():
    rng = np.random.default_rng(0)
    senses = np.r_[0, 1, 2, rng.choice(3, 100_000, p=[0.8, 0.19, 0.01])]
    vectors = np.eye(8)[senses] + rng.normal(0, 0.03, (len(senses), 8))
    assert (Tree(vectors).labels(Rule("calinski", refine=True), [2, 3, 4]) == senses + 1).all()
