"""The weights with which `EntryFinder` joins words and picks a part of speech, from SemCor dev."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from polysem.core.use import Use
from polysem.dictionaries.lemmas import Lemmatizer
from polysem.dictionaries.wordnet import WordNet
from polysem.disambiguation.mentions import EntryFinder, EntryWeights, RawTextParams, word_tags
from polysem.disambiguation.phrases import Phrase, Sentence
from polysem.fitting.log_linear import Choice, fit_choices
from polysem.fitting.tagging.training import EncodedWords
from polysem.model.tagger import Tag, Tagger

NAME_LEMMAS = ("person", "group", "location")  # what SemCor tags a name as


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
    uses: Sequence[Use], data: EncodedWords, tagger: Tagger, wordnet: WordNet
) -> Iterator[JudgedDocument]:
    """The documents in which more than the verbs is tagged. `data` has SemCor's words."""
    lemmatizer, words, is_dev = Lemmatizer(wordnet), data.words.uses, data.words.column("is_dev")
    dev = {words[rows[0]].id: rows for rows in data.sentences() if is_dev[rows[0]]}
    for _, group in groupby(uses, lambda use: use.id.partition(".")[0]):
        document, sentences = list(group), []
        if sum(use.pos != "v" for use in document) < len(document) / 10:
            continue
        for name, sentence in groupby(document, lambda use: use.id.rpartition(".")[0]):
            if name in dev:
                gold, rows = list(sentence), dev[name]
                tags = tagger.tag(data.inputs[rows], [words[row] for row in rows])
                phrases = Sentence(gold[0].text, lemmatizer).all_phrases()
                sentences.append(JudgedSentence(phrases, [tags[p.first] for p in phrases], gold))
        yield JudgedDocument(sentences, Counter((use.lemma, use.pos) for use in document))


def fit_entry_weights(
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
    return EntryWeights(join=fit_choices(joins, plain.join), pos=fit_choices(classes, plain.pos))


def is_name(use: Use) -> bool:
    return use.lemma in NAME_LEMMAS and not use.form.lower().startswith(use.lemma)


def _joins(sentence: JudgedSentence, finder: EntryFinder) -> Iterator[Choice]:
    """A run of words is judged where it is tagged whole, or a tagged word is a part of it."""
    words = word_tags(sentence.phrases, sentence.tags)
    for phrase in sentence.phrases:
        start, end = phrase.use.start, phrase.use.end
        met = [use for use in sentence.gold if use.start < end and start < use.end]
        is_inside = any(use.start <= start and end <= use.end for use in met)
        is_whole = any((use.start, use.end) == (start, end) for use in met)
        is_judged = met and not any(map(is_name, met)) and is_whole == is_inside
        if is_judged and phrase.readings and len(phrase.use.form.split()) > 1:
            yield [{}, finder.join_features(phrase, words)], [int(is_whole)]


def _classes(sentence: JudgedSentence, finder: EntryFinder) -> Iterator[Choice]:
    gold = {(use.start, use.end): use.pos for use in sentence.gold if not is_name(use)}
    for phrase, tag in zip(*sentence[:2], strict=True):
        pos = gold.get((phrase.use.start, phrase.use.end))
        if pos and pos in phrase.readings and len(phrase.readings) > 1:
            options = finder.pos_features(phrase, tag)
            yield list(options.values()), [list(options).index(pos)]
