"""What a tagger learns from: the words of SemCor's and the treebanks' sentences, with labels."""

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from polysem.core.files import whole
from polysem.core.use import Use
from polysem.datasets.semcor import Token
from polysem.datasets.treebanks import CONTENT, headword, read_part, word_at
from polysem.datasets.uses import read_uses, write_uses
from polysem.dictionaries.lemmas import Lemmatizer
from polysem.dictionaries.wordnet import WordNet
from polysem.fitting.space.params import ShippedSection
from polysem.io.conllu import Parsed
from polysem.model.tagger import CLASSES
from polysem.text.english import spelling, word_spans
from polysem.text.folding import folded
from polysem.text.morphology import Morphology

WORDS = Path("data/words")
UNKNOWN = -1


class TreebankParams(ShippedSection):
    section = "treebanks"
    held_out: list[str]  # languages


class Label(NamedTuple):
    """The class, the tagger's flags in their order, and how many words away its verb is."""

    kind: int = UNKNOWN
    continues: int = UNKNOWN
    name: int = UNKNOWN
    auxiliary: int = UNKNOWN
    particle: int = UNKNOWN
    verb: int = 0
    is_dev: int = 0


class WordSet(NamedTuple):
    """A use's id names its sentence. Its lemma and its part of speech are a treebank's."""

    uses: list[Use]
    labels: NDArray[np.int16]  # [word, Label]

    @classmethod
    def of(cls, words: Iterable[tuple[Use, Label]]) -> Self:
        pairs = list(words)
        labels = np.array([label for _, label in pairs], np.int16).reshape(-1, len(Label._fields))
        return cls([use for use, _ in pairs], labels)

    @classmethod
    def load(cls, name: str) -> Self:
        return cls(read_uses(WORDS / f"uses/{name}.parquet"), np.load(WORDS / f"labels/{name}.npy"))

    def save(self, name: str) -> None:
        write_uses(WORDS / f"uses/{name}.parquet", self.uses)
        with whole(WORDS / f"labels/{name}.npy") as partial:
            np.save(partial, self.labels)

    def column(self, name: str) -> NDArray[np.int16]:
        return self.labels[:, Label._fields.index(name)]


def set_names(is_multilingual: bool) -> tuple[str, str]:
    """The main one comes last."""
    return "english", "treebanks" if is_multilingual else "semcor"


def treebank_words(file: Path, forms: Morphology) -> Iterator[tuple[Use, Label]]:
    """The train and dev parts, in the tokens that the commands find."""
    for part in ("train", "dev"):
        for number, sentence in enumerate(read_part(file, part)):
            for use, label in _treebank_sentence(sentence, forms):
                yield (
                    replace(use, id=f"{file.stem}.{part}.{number}"),
                    label._replace(is_dev=part == "dev"),
                )


def _treebank_sentence(sentence: Parsed, forms: Morphology) -> Iterator[tuple[Use, Label]]:
    spans = forms.tokens(sentence.text)
    places = [word_at(sentence.uses, span) for span in spans]
    for row, (span, place) in enumerate(zip(spans, places, strict=True)):
        use = Use(sentence.text, *span, "", language=forms.code)
        if place is None or (gold := sentence.uses[place]).pos in ("X", None):
            yield use, Label()
            continue
        head = sentence.heads[place]
        has_verb = head in places and head is not None and sentence.uses[head].pos == "VERB"
        is_whole = span[0] <= gold.start and gold.end <= span[1] and " " not in gold.lemma
        label = Label(
            kind=CLASSES.index("n" if gold.pos == "PROPN" else CONTENT.get(str(gold.pos))),
            name=gold.pos == "PROPN",
            auxiliary=gold.pos == "AUX",
            particle=place in sentence.particles
            if folded(use.form) in forms.particles
            else UNKNOWN,
            verb=places.index(head) - row if has_verb else 0,
        )
        if label.particle > 0:
            label = label._replace(kind=CLASSES.index(None))
        yield replace(use, lemma=headword(gold, forms) * is_whole, pos=gold.pos), label


def semcor_words(
    sentences: Iterable[tuple[str, str, list[Token]]], dev: Container[str], wordnet: WordNet
) -> Iterator[tuple[Use, Label]]:
    """The sentences that teach anything, and all of `dev`."""
    lemmatizer = Lemmatizer(wordnet)
    for name, text, tokens in sentences:
        uses = [Use(text, *span, "", id=name) for span in word_spans(text)]
        labels = list(_semcor_labels(uses, tokens, lemmatizer, wordnet))
        if name in dev or any(label.kind != UNKNOWN for label in labels):
            yield from zip(uses, (x._replace(is_dev=name in dev) for x in labels), strict=True)


def _semcor_labels(
    uses: Sequence[Use], tokens: list[Token], lemmatizer: Lemmatizer, wordnet: WordNet
) -> Iterator[Label]:
    """The words of a fully checked sentence. But those call "run faster" and "try harder"
    adjectives, so such forms are learnt from the other sentences' automatic tags.
    """
    is_checked = all(token.is_checked for token in tokens)
    owner = {place: token for token in tokens for place in range(token.start, token.end)}
    for word in uses:
        token, readings = owner[word.start], lemmatizer.readings(form := spelling(word.form))
        is_taught = is_checked
        if "r" in readings and form not in readings.get("a", [form]) and token.pos in ("a", "r"):
            is_taught = token.pos == "r" or not token.is_checked
        is_name = word.form[0].isupper() and _is_name(word, token, wordnet)
        yield (
            Label(CLASSES.index(token.pos), word.start > token.start, is_name)
            if is_taught
            else Label()
        )


def _is_name(word: Use, token: Token, wordnet: WordNet) -> bool:
    """Whether a common noun's sense would be wrong. It is right for the Senate, and for the last
    word of Fulton County.
    """
    if not token.name:
        senses = wordnet.senses((token.key or "").partition("%")[0], "n")
        return any(sense.key == token.key and wordnet.is_proper(sense) for sense in senses)
    if token.name == "person":
        return True
    return word.start == token.start and not word.text[: word.start].lower().endswith("the ")


def as_wordnet_has_them(words: WordSet) -> WordSet:
    """An English treebank without the labels on which SemCor differs: WordNet has senses for
    numbers, particles and the copula, and common ones for many parts of names.
    """
    words = WordSet(words.uses, words.labels.copy())
    tags = np.array([str(use.pos) for use in words.uses])
    words.column("kind")[~np.isin(tags, ["NOUN", "VERB", "ADJ", "PROPN"])] = UNKNOWN
    words.column("name")[tags == "PROPN"] = UNKNOWN
    return words
