"""English contexts as the disambiguation model's sense vectors. WordNet gives only the forms."""

from collections.abc import Sequence
from functools import cached_property

from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from polysem.core.use import Use
from polysem.dictionaries.lemmas import Lemmatizer
from polysem.dictionaries.wordnet import WordNet
from polysem.induction.clustering import Rule, WardParams
from polysem.induction.language import Language, Represented
from polysem.text.english import other_language, spelling, word_spans
from polysem.text.typography import cleaned_use

METHOD = "head"


class English(Language):
    head, settings_file = "wsd/best", "english.json"

    @cached_property
    def lemmatizer(self) -> Lemmatizer:
        return Lemmatizer(WordNet(self.model.wordnet()))

    def other_language(self, text: str) -> str | None:
        return other_language(text)

    def spans(self, text: str, word: str) -> list[tuple[int, int]]:
        return self.lemmatizer.spans(text, word)

    def locate(self, text: str, word: str, hint: int | None) -> Use:
        spans = self.spans(text, word)
        return Use(text, *min(spans, key=lambda s: abs(s[0] - (hint or 0)), default=(0, 0)), word)

    def is_shared(self, use: Use) -> bool:
        """By WordNet's tag counts: saw is more often of see, and leaves of leave."""
        counts = self.lemmatizer.lemma_counts(form := cleaned_use(use).form)
        own = counts[spelling(use.lemma).replace("-", " ")]
        return spelling(form) != spelling(use.lemma) and 0 < own < max(counts.values(), default=0)

    def content_words(self, text: str) -> set[str]:
        words = {spelling(text[start:end]) for start, end in word_spans(text)}
        return {word for word in words - ENGLISH_STOP_WORDS if word.isalpha() and len(word) > 1}

    def represent(self, uses: Sequence[Use], method: str | None) -> Represented:
        senses, rule = self.encoder.senses(uses), Rule(**self.settings["rule"])
        ward = WardParams(**self.settings.get("ward", {}))
        return Represented(METHOD, senses, rule, self.settings["counts"], ward, senses)
