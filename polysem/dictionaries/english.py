"""English forms, as WordNet has them."""

from collections.abc import Iterable, Set
from functools import lru_cache

from polysem.core.use import Use
from polysem.dictionaries.lemmas import Lemmatizer
from polysem.text.english import spelling
from polysem.text.function_words import ALWAYS, SOMETIMES
from polysem.text.languages import ENGLISH
from polysem.text.morphology import Morphology, folded
from polysem.text.typography import Cleaned, Span, cleaned_use


class English(Morphology):
    inflects = True

    def __init__(self, lemmatizer: Lemmatizer) -> None:
        super().__init__(ENGLISH)
        self.lemmatizer = lemmatizer
        self._content_lemma = lru_cache(maxsize=100_000)(self._read_content)

    def cleaned(self, text: str) -> Cleaned:
        return Cleaned(text, self.lemmatizer.is_word)

    def lemma(self, form: str) -> str:
        counts = self.lemmatizer.lemma_counts(form)
        return counts.most_common(1)[0][0] if counts else spelling(form)

    def lemmas(self, form: str) -> list[str]:
        """A word that WordNet lacks takes the regular endings."""
        word = spelling(form)
        known = [lemma for lemmas in self.lemmatizer.readings(word).values() for lemma in lemmas]
        guessed = [] if known else [x for pos in "nv" for x in self.lemmatizer.bases(word, pos)]
        return list(dict.fromkeys([folded(form), word, *known, *guessed]))

    def word_keys(self, word: str) -> Set[str]:
        return {spelling(word)}

    def content_lemma(self, form: str) -> str | None:
        return self._content_lemma(form)

    def _read_content(self, form: str) -> str | None:
        from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

        is_content = form.isalpha() and len(form) > 2 and spelling(form) not in ENGLISH_STOP_WORDS
        return self.lemma(form) if is_content and not self.is_function_word(form) else None

    def is_function_word(self, form: str) -> bool:
        return spelling(form) in ALWAYS or spelling(form) in SOMETIMES

    def spans(self, text: str, word: str) -> list[Span]:
        return self.lemmatizer.spans(text, word)

    def locate(self, text: str, word: str, hint: int | None = None) -> Use:
        span = min(self.spans(text, word), key=lambda s: abs(s[0] - (hint or 0)), default=(0, 0))
        return Use(text, *span, word, language=ENGLISH)

    def is_shared(self, use: Use) -> bool:
        """By WordNet's tag counts: saw is more often of see, and leaves of leave."""
        counts = self.lemmatizer.lemma_counts(form := cleaned_use(use).form)
        count = counts[spelling(use.lemma).replace("-", " ")]
        return spelling(form) != spelling(use.lemma) and 0 < count < max(counts.values(), default=0)

    def shared_lemma(self, hits: Iterable[str]) -> str:
        return self.lemmatizer.shared_lemma(hits)
