"""Finding a word in any of its forms. A language is one small class, and most share one."""

import unicodedata
from collections import Counter, deque
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import Any

import regex

from polysem.core.use import Use
from polysem.text import forms, russian_lemmas
from polysem.text.languages import RUSSIAN
from polysem.text.old_spelling import modern
from polysem.text.russian import tokenize
from polysem.text.typography import LONGEST_WORD, Cleaned, Span, cleaned_use

# Written without spaces, or with particles joined to their words. Each has a word's usual length.
UNSPACED = {"zh": 2, "ja": 2, "ko": 2, "th": 4, "lo": 4, "km": 4, "my": 4, "bo": 4, "dz": 4}
LEMMATIZER_CODES = {"no": "nb", "hr": "hbs", "sr": "hbs", "bs": "hbs"}
CAPITALISE_NOUNS = {"de", "lb"}
LONGEST_ENDING = 2
SHORTEST_CONTENT = 4  # letters; shorter words are mostly function words

# Stress marks, Turkish's dot, and the vowel signs that Arabic and Hebrew mostly leave out
_OPTIONAL = regex.compile(r"[\u0300\u0301\u0307\u05b0-\u05c7\u0640\u064b-\u0652\u200c]")
_GAP = regex.compile(r"\s+|[-‐'’]")


@lru_cache(maxsize=500_000)
def folded(word: str) -> str:
    """One spelling for a word in any letter case, with or without the marks that are optional."""
    composed = unicodedata.normalize("NFC", word.casefold())
    return _OPTIONAL.sub("", composed).replace("ё", "е").replace("’", "'").replace("ʼ", "'")


class Morphology:
    """A language without a lemmatiser: a word is found as typed."""

    inflects = False  # whether other forms are found too
    _word = regex.compile(r"[\p{L}\p{M}\p{N}\u200c]+")

    def __init__(self, code: str) -> None:
        self.code = code

    def lemma(self, form: str) -> str:
        """The likeliest one."""
        return folded(form)

    def tokens(self, text: str) -> list[Span]:
        return [match.span() for match in self._word.finditer(text)]

    def words(self, text: str) -> list[Span]:
        """Those that may have a sense."""
        long = (span for span in self.tokens(text) if span[1] - span[0] >= SHORTEST_CONTENT)
        return [span for span in long if not text[span[0]].isdigit()]

    def is_form(self, form: str, word: str) -> bool:
        return folded(form) == folded(word)

    def spans(self, text: str, word: str) -> list[Span]:
        """Spans in the text as typed. Each word of a phrase may stand in any form."""
        if not (wanted := self._word.findall(word)):
            return []
        clean, spans = Cleaned(text), []
        run: deque[regex.Match[str]] = deque(maxlen=len(wanted))
        for match in self._word.finditer(clean.text):
            if run and not _GAP.fullmatch(clean.text, run[-1].end(), match.start()):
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

    def content_words(self, text: str) -> set[str]:
        """The text's possible collocates, in one spelling each."""
        return {self.lemma(text[start:end]) for start, end in self.words(text)}

    def shared_lemma(self, hits: Iterable[str]) -> str:
        """The word that most of these are forms of."""
        lemmas = (" ".join(map(self.lemma, hit.split())) for hit in hits)
        return Counter(lemmas).most_common(1)[0][0]


class Unspaced(Morphology):
    """A word is any run of its characters."""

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


class Lemmatized(Morphology):
    """By simplemma, which knows one lemma for each form."""

    inflects = True

    def __init__(self, code: str) -> None:
        super().__init__(code)
        self._lemmas = lru_cache(maxsize=200_000)(self._read)

    def lemma(self, form: str) -> str:
        return self._lemmas(form)[0] if len(form) <= LONGEST_WORD else folded(form)

    def _read(self, form: str) -> list[str]:
        from simplemma import lemmatize

        plain = _OPTIONAL.sub("", unicodedata.normalize("NFC", form)) or form
        plain = plain.capitalize() if plain.isupper() else plain
        return [folded(lemmatize(plain, LEMMATIZER_CODES.get(self.code, self.code)))]

    def _stands_for(self, word: str) -> set[str]:
        """A word that is no lemma stands for its lemma too. A longer one is another word's."""
        own, lemma = folded(word), self.lemma(word)
        return {own, lemma} if len(lemma) <= len(own) else {own}

    def is_form(self, form: str, word: str) -> bool:
        """Also the word with an ending, if that is some word's form: voiles is of voiler too."""
        own, lemma = folded(form), self.lemma(form)
        has_ending = own.startswith(folded(word)) and len(own) <= len(word) + LONGEST_ENDING
        return bool({own, lemma} & self._stands_for(word)) or (has_ending and lemma != own)

    def is_shared(self, use: Use) -> bool:
        form = cleaned_use(use).form
        if folded(form) == folded(use.lemma) and self.code not in CAPITALISE_NOUNS:
            return False
        is_found = self._word.fullmatch(form) and self.is_form(form, use.lemma)
        return bool(is_found) and self.lemma(form) not in self._stands_for(use.lemma)


class Ukrainian(Lemmatized):
    """By pymorphy3, which knows all the lemmas of a form."""

    _word = regex.compile(r"[\p{L}\p{M}\p{N}]+(?:['’]\p{L}[\p{L}\p{M}]*)*")

    @cached_property
    def _analyzer(self) -> Any:
        from pymorphy3 import MorphAnalyzer

        return MorphAnalyzer(lang="uk")

    def _read(self, form: str) -> list[str]:
        return [parse.normal_form for parse in self._analyzer.parse(folded(form))] or [folded(form)]

    def is_form(self, form: str, word: str) -> bool:
        if max(len(form), len(word)) > LONGEST_WORD:
            return False
        wanted = {folded(word)} & {*self._lemmas(word)} or {folded(word), *self._lemmas(word)}
        return bool({folded(form), *self._lemmas(form)} & wanted)

    def is_shared(self, use: Use) -> bool:
        return False  # its dictionary has no frequencies


class Russian(Morphology):
    inflects = True

    def lemma(self, form: str) -> str:
        return russian_lemmas.content_lemma(folded(form)) or folded(form)

    def spans(self, text: str, word: str) -> list[Span]:
        return forms.find_forms(text, word)

    def locate(self, text: str, word: str, hint: int | None = None) -> Use:
        return forms.locate(text, word, hint)

    def is_shared(self, use: Use) -> bool:
        return forms.is_shared(use)

    def content_words(self, text: str) -> set[str]:
        return set(filter(None, map(russian_lemmas.content_lemma, tokenize(modern(text)))))

    def shared_lemma(self, hits: Iterable[str]) -> str:
        return russian_lemmas.shared_lemma(hits)


@lru_cache(maxsize=16)
def morphology(code: str) -> Morphology:
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    if own := {RUSSIAN: Russian, "uk": Ukrainian}.get(code):
        return own(code)
    if LEMMATIZER_CODES.get(code, code) in SUPPORTED_LANGUAGES:
        return Lemmatized(code)
    return Unspaced(code) if code in UNSPACED else Morphology(code)
