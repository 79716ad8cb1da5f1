"""The weights with which `EntryFinder` joins words and picks a part of speech, from SemCor dev."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax
from tokenizers import Tokenizer

from polysem.core.use import Use
from polysem.dictionaries.lemmas import Lemmatizer
from polysem.dictionaries.wordnet import WordNet
from polysem.disambiguation.mentions import EntryFinder, EntryWeights, Features, RawTextParams
from polysem.disambiguation.phrases import Phrase, Sentence
from polysem.encoder.states import States
from polysem.fitting.tagger import first_pieces
from polysem.model.tagger import Tag, Tagger

NAME_LEMMAS = ("person", "group", "location")  # what SemCor tags a name as

Choice = tuple[list[Features], int]  # the options, and the right one


class JudgedSentence(NamedTuple):
    phrases: list[Phrase]
    tags: list[Tag]
    gold: list[Use]


class JudgedDocument(NamedTuple):
    sentences: list[JudgedSentence]  # those in dev
    tagged: Counter[tuple[str, str | None]]  # in all of it, by lemma and part of speech

    def finder(self, wordnet: WordNet, params: RawTextParams, weights: EntryWeights) -> EntryFinder:
        """WordNet's tag counts include this document's, which would give its labels away."""
        finder = EntryFinder(wordnet, params, weights)
        finder.count = lambda lemma, pos: max(
            wordnet.count(lemma, pos) - self.tagged[lemma, pos], 0
        )
        return finder


def judged_documents(
    uses: Sequence[Use],
    dev: Container[str],
    states: States,
    tagger: Tagger,
    tokenizer: Tokenizer,
    wordnet: WordNet,
) -> Iterator[JudgedDocument]:
    """The documents in which more than the verbs is tagged."""
    lemmatizer = Lemmatizer(wordnet)
    for _, group in groupby(range(len(uses)), lambda row: uses[row].id.partition(".")[0]):
        rows, sentences = list(group), []
        if sum(uses[row].pos != "v" for row in rows) < len(rows) / 10:
            continue
        for text, sentence in groupby(
            (n for n in rows if uses[n].id in dev), lambda n: uses[n].text
        ):
            tagged, phrases = list(sentence), Sentence(text, lemmatizer).all_phrases()
            pieces = first_pieces([p.use for p in phrases], states, tagged[0], tokenizer)
            if pieces is not None:
                tags = tagger.tag(states, pieces)
                sentences.append(JudgedSentence(phrases, tags, [uses[n] for n in tagged]))
        yield JudgedDocument(sentences, Counter((uses[n].lemma, uses[n].pos) for n in rows))


def fit_weights(
    documents: Iterable[JudgedDocument], wordnet: WordNet, params: RawTextParams
) -> EntryWeights:
    joins: list[Choice] = []
    classes: list[Choice] = []
    plain = EntryWeights()
    for document in documents:
        finder = document.finder(wordnet, params, plain)
        for sentence in document.sentences:
            joins += _joins(sentence, finder)
            classes += _classes(sentence, finder)
    return EntryWeights(join=_fit(joins, plain.join), pos=_fit(classes, plain.pos))


def is_name(use: Use) -> bool:
    return use.lemma in NAME_LEMMAS and not use.form.lower().startswith(use.lemma)


def _joins(sentence: JudgedSentence, finder: EntryFinder) -> Iterator[Choice]:
    """A run of words is judged where it is tagged whole, or a tagged word is a part of it."""
    words = {phrase.first: tag for phrase, tag in zip(*sentence[:2], strict=True)}
    for phrase in sentence.phrases:
        start, end = phrase.use.start, phrase.use.end
        met = [use for use in sentence.gold if use.start < end and start < use.end]
        is_inside = any(use.start <= start and end <= use.end for use in met)
        is_whole = any((use.start, use.end) == (start, end) for use in met)
        is_judged = met and not any(map(is_name, met)) and is_whole == is_inside
        if is_judged and phrase.readings and len(phrase.use.form.split()) > 1:
            yield [{}, finder.join_features(phrase, words)], int(is_whole)


def _classes(sentence: JudgedSentence, finder: EntryFinder) -> Iterator[Choice]:
    gold = {(use.start, use.end): use.pos for use in sentence.gold if not is_name(use)}
    for phrase, tag in zip(*sentence[:2], strict=True):
        pos = gold.get((phrase.use.start, phrase.use.end))
        if pos and pos in phrase.readings and len(phrase.readings) > 1:
            options = finder.pos_features(phrase, tag)
            yield list(options.values()), list(options).index(pos)


def _fit(choices: Sequence[Choice], prior: Features) -> Features:
    """A softmax over each choice's options. Each weight is a unit Gaussian about the prior's."""
    if not choices:
        return prior
    names = sorted({name for options, _ in choices for option in options for name in option})
    values = np.zeros((len(choices), max(len(options) for options, _ in choices), len(names)))
    absent = np.full(values.shape[:2], -np.inf)
    for row, (options, _) in enumerate(choices):
        values[row, : len(options)] = [
            [option.get(name, 0) for name in names] for option in options
        ]
        absent[row, : len(options)] = 0
    right = np.arange(len(choices)), np.array([answer for _, answer in choices])
    centre = np.array([prior.get(name, 0.0) for name in names])

    def loss(weights: Any) -> tuple[float, Any]:
        logs, gap = log_softmax(values @ weights + absent, axis=1), weights - centre
        slope = np.einsum("co,cof->f", np.exp(logs), values) - values[right].sum(0)
        return gap @ gap / 2 - logs[right].sum(), gap + slope

    fitted = minimize(loss, centre, jac=True).x
    return dict(zip(names, fitted.round(3).tolist(), strict=True))
