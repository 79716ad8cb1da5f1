"""`nlp.add_pipe("polysem")`: fills `doc.spans["senses"]`, `span._.sense` and `token._.sense`."""

import os
from collections.abc import Iterator
from dataclasses import asdict, replace
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span, Token

from polysem.core.use import Use
from polysem.dictionaries.sense import given_tag
from polysem.disambiguation.disambiguator import Disambiguator
from polysem.disambiguation.results import Result
from polysem.text.sentences import sentence_spans

PARTICLES = ("prt", "svp", "compound:prt")  # as English, German and UD pipelines label them
MULTILINGUAL = ("xx", "mul")  # spaCy's codes for a pipeline of any language


class SenseComponent:
    def __init__(
        self,
        model: str,
        wordnet: str | None,
        language: str | None = None,
        dictionary: str | list[str] | None = None,
        min_score: float | None = None,
    ) -> None:
        self._disambiguator = Disambiguator(model, wordnet, dictionary, min_score)
        self._language, self._process = language, os.getpid()
        _add_extensions()

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _process=os.getpid())
        _add_extensions()

    def __call__(self, doc: Doc) -> Doc:
        if self._process != os.getpid():  # forked: it would wait for its parent's OpenMP threads
            import torch

            torch.set_num_threads(1)
        language = self._language or self._disambiguator.detect([doc.text])
        results = self._disambiguator.disambiguate(doc.text, language=language)
        if doc.has_annotation("LEMMA") or doc.has_annotation("POS"):
            phrases = [r for r in results if r.has_candidates and len(_span(doc, r)) > 1]
            taken = {token.i for phrase in phrases for token in _span(doc, phrase)}
            results = sorted([*phrases, *self._words(doc, taken, language)], key=lambda r: r.start)
        spans = []
        for result in results:
            if result.sense_key and (span := _span(doc, result)):
                for part in (span, *span):
                    part._.sense = asdict(result)  # plain values, so that the doc serialises
                spans.append(span)
        doc.spans["senses"] = spans
        return doc

    def _words(self, doc: Doc, taken: set[int], language: str) -> Iterator[Result]:
        """With the pipeline's own lemmas and tags."""
        text, uses, offsets = doc.text, [], []
        sentences, start, end = sentence_spans(text), 0, 0
        for token in (t for t in doc if t.i not in taken and not t.is_space):
            while token.idx >= end:
                start, end = next(sentences)
            span = token.idx - start, min(token.idx + len(token), end) - start
            uses.append(Use(text[start:end], *span, _lemma(token), given_tag(token.pos_)))
            offsets.append(start)
        results = self._disambiguator.disambiguate_uses(uses, language)
        for offset, result in zip(offsets, results, strict=True):
            yield replace(result, start=result.start + offset, end=result.end + offset)


def _add_extensions() -> None:
    for kind in (Span, Token):
        kind.set_extension("sense", default=None, force=True)


def _lemma(token: Token) -> str:
    """With its particle, if the parser has found one."""
    particles = [child.lower_ for child in token.children if child.dep_ in PARTICLES]
    return " ".join([token.lemma_, *particles[:1]]) if token.lemma_ else ""


def _span(doc: Doc, result: Result) -> Span:
    return doc.char_span(result.start, result.end, result.sense_key or "", alignment_mode="expand")


@Language.factory(
    "polysem",
    default_config={
        "model": "default",
        "wordnet": None,
        "language": None,
        "dictionary": None,
        "min_score": None,
    },
)
def make_component(
    nlp: Language,
    name: str,
    model: str,
    wordnet: str | None,
    language: str | None,
    dictionary: str | list[str] | None = None,
    min_score: float | None = None,
) -> SenseComponent:
    language = language or (None if nlp.lang in MULTILINGUAL else nlp.lang)
    return SenseComponent(model, wordnet, language, dictionary, min_score)
