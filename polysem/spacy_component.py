"""`nlp.add_pipe("polysem")`: fills `doc.spans["senses"]`, `span._.sense` and `token._.sense`."""

from dataclasses import asdict

from spacy.language import Language
from spacy.tokens import Doc, Span, Token

from polysem.disambiguation.disambiguator import Disambiguator


class SenseComponent:
    def __init__(self, model: str, wordnet: str | None, language: str | None = None) -> None:
        self._disambiguator, self._language = Disambiguator(model, wordnet), language
        for kind in (Span, Token):
            kind.set_extension("sense", default=None, force=True)

    def __call__(self, doc: Doc) -> Doc:
        spans = []
        for result in self._disambiguator.disambiguate(doc.text, language=self._language):
            span = doc.char_span(
                result.start, result.end, result.sense_key or "", alignment_mode="expand"
            )
            if result.sense_key and span:
                for part in (span, *span):
                    part._.sense = asdict(result)  # plain values, so that the doc serialises
                spans.append(span)
        doc.spans["senses"] = spans
        return doc


@Language.factory("polysem", default_config={"model": "default", "wordnet": None, "language": None})
def make_component(
    nlp: Language, name: str, model: str, wordnet: str | None, language: str | None
) -> SenseComponent:
    return SenseComponent(model, wordnet, language)
