"""The sense space's parts, against values worked out by hand."""

import gzip
from collections import Counter

import numpy as np
import pytest
import torch
from support import ROOT

from polysem.core.batching import by_length
from polysem.core.use import Use
from polysem.core.vectors import unit
from polysem.datasets.tagged_glosses import read_tagged_glosses
from polysem.datasets.wic import read_pairs
from polysem.dictionaries.wordnet import WordNet
from polysem.fitting.space.alignment import aligned
from polysem.fitting.space.training import with_centroids
from polysem.heads.candidates import Candidates, with_prior
from polysem.model.definitions import VectorTable, save_table
from polysem.model.manifest import SameSense


@pytest.mark.parametrize(("bits", "loss"), [(8, 1e-4), (4, 0.02)])
def test_stored_vectors_are_found_by_text_and_keep_their_direction(tmp_path, bits, loss):
    texts, vectors = list("abcdefgh"), unit(np.random.default_rng(0).normal(size=(9, 256)))
    save_table(tmp_path, texts, vectors[:8], bits)
    found = VectorTable(tmp_path).vectors(
        [Use(text, 0, 1, "") for text in "hazb"], lambda _: vectors[8:]
    )
    assert (found * vectors[[7, 0, 8, 1]]).sum(1) == pytest.approx(1, abs=loss)
    assert (tmp_path / "wordnet.safetensors").stat().st_size < bits * 256 + 300


def test_words_align_if_each_is_the_other_s_nearest_apart_from_their_language():
    uses = [Use("", 0, 0, "", id=f"0.{n}", language=c) for c in ("de", "en") for n in range(3)]
    german = np.array([[0, 1, 0], [1, 0, 0], [0.6, 0.4, 0]]) + np.array([0, 0, 9])
    english = [[1, 0, 0], [0, 1, 0], [0.5, 0.5, -0.3]]
    assert aligned(uses, np.vstack([german, english]).astype(np.float16)).tolist() == [
        1,
        0,
        -1,
        0,
        1,
        2,
    ]


def test_candidates_rank_by_the_training_counts():
    wordnet, river = WordNet(ROOT / "data/sample/wordnet"), "bank%1:17:01::"
    uses = [Use("", 0, 0, "bank", "n", name) for name in ("text", "example")]
    gold = {"text": [river], "example": [river]}
    rows = {name: row for row, name in enumerate(wordnet.synsets)}
    candidates = Candidates.of(uses, wordnet, rows, gold, Counter([river]), unranked={"example"})
    synsets, places, log_ranks, right = candidates.batch(np.arange(2), torch.device("cpu"))
    assert [wordnet.synsets[n] for n in synsets[places[0]]] == [
        s.synset for s in wordnet.senses("bank", "n")
    ]
    assert (log_ranks.exp().tolist(), right.tolist()) == ([[2, 1], [1, 1]], [[False, True]] * 2)


def test_padding_stays_out_without_a_prior():
    logits = with_prior(torch.ones(2), torch.tensor([0.7, torch.inf]), 0)
    assert logits.tolist() == [1, -torch.inf]


def test_two_languages_distances_from_english_add_up():
    settings = {"within": {"en": [10, -5], "other": [8, -3]}, "across": {"de": 0.1, "other": 0.2}}
    lines = [
        SameSense(**settings).coefficients(*pair.split())
        for pair in ("en en", "xx xx", "de en", "de xx")
    ]
    assert lines == [(10, -5), (8, -3), (10, -4), (10, pytest.approx(-2))]


def test_unpadded_batches_hold_one_length():
    assert by_length([3, 2, 3, 3, 2], 7, padded=False) == [[0, 2], [3], [1, 4]]


def test_tagged_glosses_leave_out_the_examples(tmp_path):
    wet, air = '<wf><id sk="wet%3:00:01::"/>wet</wf>', '<wf><id sk="air%1:27:00::"/>air</wf>'
    gloss = f'<a><def id="v1_d"><wf>draw</wf>{wet}{air}<wf>;</wf></def><ex>{air}</ex></a>'
    (tmp_path / "verb.xml.gz").write_bytes(gzip.compress(gloss.encode()))
    found = read_tagged_glosses(tmp_path, {"wet%5:00:01::", "air%1:27:00::"})
    assert [(use.text, use.form, use.pos) for use, _ in found] == [
        ("to draw wet air", "wet", "a"),
        ("to draw wet air", "air", "n"),
    ]


def test_a_cross_lingual_pair_has_its_languages_and_its_longest_part(tmp_path):
    (path := tmp_path / "pairs.data").write_text(
        '[{"id": "test.en-fr.0", "lemma": "get", "sentence1": "I get up.", "ranges1": "2-5",'
        ' "sentence2": "Il se lève.", "ranges2": "3-5,6-10"}]'
    )
    [pair] = read_pairs(path)
    assert [(use.form, use.language) for use in pair] == [("get", "en"), ("lève", "fr")]


def test_a_synset_moves_towards_the_mean_of_its_uses():
    """Two uses with a doubt of 2 count half, so at weight 2 their mean weighs as the definition."""
    right, ranks = np.array([[True, False]] * 2), np.zeros((1, 2), np.float32)
    candidates = Candidates(np.zeros(2, int), right, np.array([[0, 1]]), ranks)
    table, uses = np.eye(3, dtype="f")[:2], np.eye(3, dtype="f")[[2, 2]]
    moved = with_centroids(table, uses, candidates, weight=2, doubt=2)
    assert moved == pytest.approx(np.array([[0.5**0.5, 0, 0.5**0.5], [0, 1, 0]]))
