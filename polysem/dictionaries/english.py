"""English forms, as WordNet has them."""

from collections.abc import Iterable

from polysem.core.use import Use
from polysem.dictionaries.lemmas import Lemmatizer
from polysem.text.english import spelling, word_spans
from polysem.text.languages import ENGLISH
from polysem.text.morphology import Morphology
from polysem.text.typography import Span, cleaned_use


class English(Morphology):
    inflects = True

    def __init__(self, lemmatizer: Lemmatizer) -> None:
        super().__init__(ENGLISH)
        self.lemmatizer = lemmatizer

    def spans(self, text: str, word: str) -> list[Span]:
        return self.lemmatizer.spans(text, word)

    def locate(self, text: str, word: str, hint: int | None = None) -> Use:
        span = min(self.spans(text, word), key=lambda s: abs(s[0] - (hint or 0)), default=(0, 0))
        return Use(text, *span, word, language=ENGLISH)

    def is_shared(self, use: Use) -> bool:
        """By WordNet's tag counts: saw is more often of see, and leaves of leave."""
        counts = self.lemmatizer.lemma_counts(form := cleaned_use(use).form)
        own = counts[spelling(use.lemma).replace("-", " ")]
        return spelling(form) != spelling(use.lemma) and 0 < own < max(counts.values(), default=0)

    def content_words(self, text: str) -> set[str]:
        from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

        words = {spelling(text[start:end]) for start, end in word_spans(text)}
        return {word for word in words - ENGLISH_STOP_WORDS if word.isalpha() and len(word) > 1}

    def shared_lemma(self, hits: Iterable[str]) -> str:
        return self.lemmatizer.shared_lemma(hits)
