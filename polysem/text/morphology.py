"""Finding a word in any of its forms. A language is one small class, and most share one."""

import unicodedata
from collections import Counter, deque
from collections.abc import Iterable, Set
from functools import cache, cached_property, lru_cache
from typing import Any

import numpy as np
import regex
from numpy.typing import NDArray

from polysem.core.use import Use
from polysem.text import forms, russian_lemmas
from polysem.text.closed_classes import FUNCTION_WORDS
from polysem.text.codes import ALL_CODES, Codes, Places, runs, text_of
from polysem.text.languages import RUSSIAN
from polysem.text.old_spelling import spelt
from polysem.text.typography import LONGEST_WORD, Cleaned, Span, cleaned_use

# Written without spaces, or with particles joined to their words. Each has a word's usual length.
UNSPACED = {"zh": 2, "ja": 2, "ko": 2, "th": 4, "lo": 4, "km": 4, "my": 4, "bo": 4, "dz": 4}
LEMMATIZER_CODES = {"no": "nb", "hr": "hbs", "sr": "hbs", "bs": "hbs"}
CAPITALISE_NOUNS = {"de", "lb"}
LONGEST_ENDING = 2
LONGEST_UNSPACED = 8  # characters of a word that is looked up
SHORTEST_CONTENT = 4  # letters; shorter words are mostly function words

# Stress marks, Turkish's dot, and the vowel signs that Arabic and Hebrew mostly leave out
_OPTIONAL = regex.compile(r"[\u0300\u0301\u0307\u05b0-\u05c7\u0640\u064b-\u0652\u200c]")
GAP = regex.compile(r"\s+|[-‐'’]")


@lru_cache(maxsize=500_000)
def folded(word: str) -> str:
    """One spelling for a word in any letter case, with or without the marks that are optional."""
    composed = unicodedata.normalize("NFC", word.casefold())
    return _OPTIONAL.sub("", composed).replace("ё", "е").replace("’", "'").replace("ʼ", "'")


Marked = tuple[NDArray[np.bool_], Places, Places]  # the words' characters, starts and ends


def _matched(pattern: regex.Pattern[str], codes: Codes) -> Marked:
    marks, spans = np.zeros(len(codes), bool), [m.span() for m in pattern.finditer(text_of(codes))]
    for start, end in spans:
        marks[start:end] = True
    starts, ends = np.array(spans, np.intp).reshape(-1, 2).T
    return marks, starts, ends


@cache
def _word_characters() -> NDArray[np.bool_]:
    return _matched(Morphology.pattern, np.arange(ALL_CODES, dtype=np.uint32))[0]


class Morphology:
    """A language without a lemmatiser: a word is found as typed."""

    inflects = False  # whether other forms are found too
    is_spaced = True  # whether `pattern` finds single words
    pattern = regex.compile(r"[\p{L}\p{M}\p{N}\u200c]+")

    def __init__(self, code: str) -> None:
        self.code = code

    def cleaned(self, text: str) -> Cleaned:
        return Cleaned(text)

    def lemma(self, form: str) -> str:
        """The likeliest one."""
        return folded(form)

    def lemmas(self, form: str) -> list[str]:
        """All that a dictionary may list the form under, `folded`, the likeliest first."""
        return [folded(form)]

    def content_lemma(self, form: str) -> str | None:
        """None for a word that is unlikely to have senses."""
        is_content = len(form) >= SHORTEST_CONTENT and not form[0].isdigit()
        return self.lemma(form) if is_content and not self.is_function_word(form) else None

    def is_function_word(self, form: str) -> bool:
        return folded(form) in FUNCTION_WORDS.get(self.code, ())

    def tokens(self, text: str) -> list[Span]:
        return [match.span() for match in self.pattern.finditer(text)]

    def marked(self, codes: Codes) -> Marked:
        """The `tokens` of a long text."""
        marks = _word_characters().take(codes)
        return marks, *runs(marks)

    def stretches(self, text: str) -> list[Span]:
        """What may be a word, in order. Of those with one start, the longest comes first."""
        return self.tokens(text)

    def words(self, text: str) -> list[Span]:
        """Those that may have a sense."""
        long = (span for span in self.tokens(text) if span[1] - span[0] >= SHORTEST_CONTENT)
        return [span for span in long if not text[span[0]].isdigit()]

    def form_keys(self, form: str) -> Iterable[str]:
        """A form is one of a word's if these and its `word_keys` meet."""
        return self.lemmas(form)

    def word_keys(self, word: str) -> Set[str]:
        return {folded(word)}

    def is_form(self, form: str, word: str) -> bool:
        return not self.word_keys(word).isdisjoint(self.form_keys(form))

    def spans(self, text: str, word: str) -> list[Span]:
        """Spans in the text as typed. Each word of a phrase may stand in any form."""
        if not (wanted := self.pattern.findall(word)):
            return []
        clean, spans = Cleaned(text), []
        run: deque[regex.Match[str]] = deque(maxlen=len(wanted))
        for match in self.pattern.finditer(clean.text):
            if run and not GAP.fullmatch(clean.text, run[-1].end(), match.start()):
                run.clear()
            run.append(match)
            if len(run) == len(wanted) and all(map(self.is_form, (m[0] for m in run), wanted)):
                spans.append(clean.as_typed((run[0].start(), match.end())))
        return spans

    def locate(self, text: str, word: str, hint: int | None = None) -> Use:
        """The word at the offset `hint`, or its nearest form; an empty span if there is neither."""
        spans = self.spans(text, word)
        if hint is not None and not any(start - 1 <= hint < end for start, end in spans):
            # A position is trusted where the lemmatiser cannot know better.
            spans = spans if spans and self.inflects else self._at(text, word, hint) or spans
        uses = [Use(text, *span, word, language=self.code) for span in spans or [(0, 0)]]
        if hint is None:
            return next((use for use in uses if not self.is_shared(use)), uses[0])
        return min(uses, key=lambda use: abs(use.start - hint))

    def _at(self, text: str, word: str, hint: int) -> list[Span]:
        return [(start, end) for start, end in self.tokens(text) if start - 1 <= hint < end]

    def is_shared(self, use: Use) -> bool:
        """Whether the form more likely belongs to another word."""
        return False

    def collocates(self, text: str) -> list[tuple[str, str]]:
        """The lemma and the form of each content word."""
        forms = [text[a:b] for a, b in (self.tokens if self.is_spaced else self.words)(text)]
        return [(lemma, form) for form in forms if (lemma := self.content_lemma(form))]

    def shared_lemma(self, hits: Iterable[str]) -> str:
        """The word that most of these are forms of."""
        lemmas = (" ".join(map(self.lemma, hit.split())) for hit in hits)
        return Counter(lemmas).most_common(1)[0][0]


class UnspacedMorphology(Morphology):
    """A word is any run of its characters."""

    is_spaced = False

    def content_lemma(self, form: str) -> str | None:
        return None if form[0].isdigit() else form

    def stretches(self, text: str) -> list[Span]:
        starts = (
            (start, last) for first, last in self.tokens(text) for start in range(first, last)
        )
        return [(a, b) for a, last in starts for b in range(min(a + LONGEST_UNSPACED, last), a, -1)]

    def words(self, text: str) -> list[Span]:
        size, runs = UNSPACED[self.code], self.tokens(text)
        return [(n, n + size) for a, b in runs for n in range(a, b - size + 1, size // 2)]

    def spans(self, text: str, word: str) -> list[Span]:
        clean = Cleaned(text)
        spellings = {regex.escape(unicodedata.normalize(form, word)) for form in ("NFC", "NFD")}
        found = regex.finditer("|".join(sorted(spellings)), clean.text, regex.IGNORECASE)
        return [clean.as_typed(match.span()) for match in found]

    def _at(self, text: str, word: str, hint: int) -> list[Span]:
        return [(hint, min(hint + len(word), len(text)))] * (hint < len(text))


class SimplemmaMorphology(Morphology):
    """By simplemma, which knows one lemma for each form."""

    inflects = True

    def __init__(self, code: str) -> None:
        super().__init__(code)
        self._lemmas = lru_cache(maxsize=200_000)(self._read)

    def lemma(self, form: str) -> str:
        return self._lemmas(form)[0] if len(form) <= LONGEST_WORD else folded(form)

    def lemmas(self, form: str) -> list[str]:
        known = self._lemmas(form) if len(form) <= LONGEST_WORD else []
        return list(dict.fromkeys([*known, folded(form)]))

    def _read(self, form: str) -> list[str]:
        from simplemma import lemmatize

        plain = _OPTIONAL.sub("", unicodedata.normalize("NFC", form)) or form
        plain = plain.capitalize() if plain.isupper() else plain
        return [folded(lemmatize(plain, LEMMATIZER_CODES.get(self.code, self.code)))]

    def word_keys(self, word: str) -> Set[str]:
        """A word that is no lemma stands for its lemma too. A longer one is another word's."""
        plain, lemma = folded(word), self.lemma(word)
        return {plain, lemma} if len(lemma) <= len(plain) else {plain}

    def form_keys(self, form: str) -> Iterable[str]:
        """Also the form less an ending, if it is some word's form: voiles is of voiler too."""
        plain, lemma = folded(form), self.lemma(form)
        return [plain, lemma, *(plain[:-n] for n in range(1, LONGEST_ENDING + 1) if lemma != plain)]

    def is_shared(self, use: Use) -> bool:
        form = cleaned_use(use).form
        if folded(form) == folded(use.lemma) and self.code not in CAPITALISE_NOUNS:
            return False
        is_found = self.pattern.fullmatch(form) and self.is_form(form, use.lemma)
        return bool(is_found) and self.lemma(form) not in self.word_keys(use.lemma)


class UkrainianMorphology(SimplemmaMorphology):
    """By pymorphy3, which knows all the lemmas of a form."""

    pattern = regex.compile(r"[\p{L}\p{M}\p{N}]+(?:['’]\p{L}[\p{L}\p{M}]*)*")

    def marked(self, codes: Codes) -> Marked:
        return _matched(self.pattern, codes)  # two of its tokens may touch

    @cached_property
    def _analyzer(self) -> Any:
        from pymorphy3 import MorphAnalyzer

        return MorphAnalyzer(lang="uk")

    def _read(self, form: str) -> list[str]:
        return [parse.normal_form for parse in self._analyzer.parse(folded(form))] or [folded(form)]

    def form_keys(self, form: str) -> Iterable[str]:
        return self.lemmas(form)

    def word_keys(self, word: str) -> Set[str]:
        is_lemma = len(word) > LONGEST_WORD or folded(word) in self._lemmas(word)
        return {folded(word)} if is_lemma else {*self.lemmas(word)}

    def is_shared(self, use: Use) -> bool:
        return False  # its dictionary has no frequencies


class RussianMorphology(Morphology):
    inflects = True

    def cleaned(self, text: str) -> Cleaned:
        return Cleaned(text, forms.is_known)

    def lemmas(self, form: str) -> list[str]:
        return list(dict.fromkeys([*russian_lemmas.likely_lemmas(spelt(form)), folded(form)]))

    def content_lemma(self, form: str) -> str | None:
        return russian_lemmas.content_lemma(spelt(form))

    def is_function_word(self, form: str) -> bool:
        return russian_lemmas.is_function_word(spelt(form))

    def form_keys(self, form: str) -> Iterable[str]:
        return [spelt(form)]

    def word_keys(self, word: str) -> Set[str]:
        return forms.sought_forms(word)

    def lemma(self, form: str) -> str:
        return russian_lemmas.content_lemma(folded(form)) or folded(form)

    def spans(self, text: str, word: str) -> list[Span]:
        return forms.find_forms(text, word)

    def locate(self, text: str, word: str, hint: int | None = None) -> Use:
        return forms.locate(text, word, hint)

    def is_shared(self, use: Use) -> bool:
        return forms.is_shared(use)

    def shared_lemma(self, hits: Iterable[str]) -> str:
        return russian_lemmas.shared_lemma(hits)


@lru_cache(maxsize=16)
def morphology(code: str) -> Morphology:
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    if subclass := {RUSSIAN: RussianMorphology, "uk": UkrainianMorphology}.get(code):
        return subclass(code)
    if LEMMATIZER_CODES.get(code, code) in SUPPORTED_LANGUAGES:
        return SimplemmaMorphology(code)
    return UnspacedMorphology(code) if code in UNSPACED else Morphology(code)
