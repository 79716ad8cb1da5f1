"""English forms, as WordNet has them."""

from collections.abc import Iterable, Sequence, Set
from functools import lru_cache

from polysem.dictionaries.lemmas import Lemmatizer
from polysem.text.english import spelling
from polysem.text.folding import folded
from polysem.text.function_words import ALWAYS, PARTICLES, SOMETIMES
from polysem.text.languages import ENGLISH
from polysem.text.morphology import GUESS, LISTED, VERB, Morphology, Reading, is_signed, unsigned
from polysem.text.typography import Cleaned, Span


class English(Morphology):
    inflects = True

    def __init__(self, lemmatizer: Lemmatizer) -> None:
        super().__init__(ENGLISH)
        self.lemmatizer = lemmatizer
        self._readings = lru_cache(maxsize=100_000)(self._read)
        self._content_lemma = lru_cache(maxsize=100_000)(self._read_content)

    def cleaned(self, text: str) -> Cleaned:
        return Cleaned(text, self.lemmatizer.is_word)

    def lemma(self, form: str) -> str:
        counts = self.lemmatizer.lemma_counts(form)
        return counts.most_common(1)[0][0] if counts else spelling(form)

    def readings(self, form: str) -> Sequence[Reading]:
        return self._readings(form)

    def _read(self, form: str) -> list[Reading]:
        """By WordNet's tag counts. A word that it lacks takes the regular endings."""
        word = spelling(form)
        counts = {
            (lemma, pos): 1 + self.lemmatizer.count(lemma, pos)
            for pos, lemmas in self.lemmatizer.readings(word).items()
            for lemma in lemmas
        }
        counts |= (
            {(word, "f"): max(counts.values(), default=1)} if self.is_function_word(word) else {}
        )
        total = sum(counts.values())
        found = [
            Reading(x.replace("_", " "), LISTED, n / total, VERB if p == "v" else p)
            for (x, p), n in counts.items()
        ]
        guessed = [] if found else [x for pos in "nv" for x in self.lemmatizer.bases(word, pos)]
        others = dict.fromkeys([folded(form), word, *guessed]).keys() - {r.lemma for r in found}
        return sorted(found, key=lambda r: -r.share) + [Reading(x, GUESS) for x in sorted(others)]

    def is_lemma(self, word: str) -> bool:
        return any(r[:2] == (spelling(word), LISTED) for r in self.readings(word))

    def named(self, word: str) -> Set[str]:
        return {spelling(word), self._typed_lemma(word)}

    def _typed_lemma(self, word: str) -> str:
        """A single word that is no entry stands for its likeliest lemma."""
        first = self.readings(word)[0]
        is_form = word.isalpha() and first.source == LISTED and not self.is_lemma(word)
        return first.lemma if is_form else spelling(word)

    def headwords(self, lemma: str) -> list[str]:
        """A verb whose phrasal entry is missing falls back on itself."""
        verb, _, particle = lemma.partition(" ")
        return [lemma, verb] if particle in PARTICLES else [lemma]

    def content_lemma(self, form: str) -> str | None:
        return self._content_lemma(form)

    def _read_content(self, form: str) -> str | None:
        from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

        is_content = form.isalpha() and len(form) > 2 and spelling(form) not in ENGLISH_STOP_WORDS
        return self.lemma(form) if is_content and not self.is_function_word(form) else None

    def is_function_word(self, form: str) -> bool:
        return spelling(form) in ALWAYS or spelling(form) in SOMETIMES

    def spans(self, text: str, word: str) -> list[Span]:
        """WordNet knows phrases and contractions, and `readings` the words that it lacks."""
        if is_signed(word) or (word.isalpha() and self.readings(word)[0].source == GUESS):
            return super().spans(text, word)
        lemma = self._typed_lemma(word) if word.isalpha() else word
        return unsigned(text, self.lemmatizer.spans(text, lemma))

    def shared_lemma(self, hits: Iterable[str]) -> str:
        return self.lemmatizer.shared_lemma(hits)
