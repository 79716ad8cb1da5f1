"""Languages whose words only an analyser can find, since no spaces part them or their endings."""

from collections.abc import Iterable, Iterator, Sequence, Set
from functools import cached_property, lru_cache
from importlib import import_module
from typing import Any

import numpy as np
import regex

from polysem.core.errors import PolysemError
from polysem.core.use import Use
from polysem.text.codes import CODEC
from polysem.text.folding import folded
from polysem.text.languages import name_of
from polysem.text.morphology import SIGNS, Morphology, Numbered, Reading, Word, has_dot
from polysem.text.sentences import sentence_spans
from polysem.text.typography import Cleaned, Span

LONGEST_COMPOUND = 8  # tokens
_SURROGATE = regex.compile(r"[\ud800-\udfff\x00]")  # which the analysers refuse

Token = tuple[int, int, Sequence[str]]  # its start, its end and its lemmas


class Analysed(Morphology):
    """In an index, a token goes by its lemmas, with a bar between them."""

    inflects, is_spaced = True, False

    def __init__(self, code: str) -> None:
        super().__init__(code)
        self._analysed = lru_cache(maxsize=4096)(self._analyse)

    def analysis(self, sentence: str) -> Iterable[Token]:
        raise NotImplementedError

    def library(self, module: str) -> Any:
        try:
            return import_module(module)
        except ModuleNotFoundError:
            raise PolysemError(
                f"finding words in {name_of(self.code)} needs {module}, which is in the extra "
                "`analysers`: run `pip install '.[analysers]'` in polysem's source folder"
            ) from None

    def _analyse(self, sentence: str) -> list[Word]:
        words = []
        for start, end, lemmas in self.analysis(_SURROGATE.sub(" ", sentence)):
            signs = match[0] if (match := SIGNS.match(sentence, end)) else ""
            dot = "." * has_dot(sentence, start)
            readings = [Reading(dot + x + signs) for x in dict.fromkeys(map(folded, lemmas))]
            if self.pattern.search(sentence, start, end):
                words.append(Word((start - len(dot), end + len(signs)), readings))
        return words

    def words(self, text: str) -> list[Word]:
        return [
            Word((start + first, start + last), readings)
            for start, end in sentence_spans(text)
            for (first, last), readings in self._analysed(text[start:end])
        ]

    def tokens(self, text: str) -> list[Span]:
        return [word.span for word in self.words(text)]

    def readings_of(self, use: Use) -> Sequence[Reading]:
        return [Reading(folded(use.lemma))]  # the analyser has read the context

    def compounds(self, text: str, words: Sequence[Word]) -> Iterator[tuple[int, int, str]]:
        for first, ((start, _), _) in enumerate(words):
            for last in range(first + 1, min(first + LONGEST_COMPOUND, len(words))):
                (inner, end), readings = words[last]
                if words[last - 1].span[1] < inner:
                    break
                spellings = [text[inner:end], *(reading.lemma for reading in readings)]
                for ending in dict.fromkeys(spellings):
                    yield first, last + 1, folded(text[start:inner] + ending)

    def spans(self, text: str, word: str) -> list[Span]:
        """A token with that lemma, or a run of whole tokens that spell it."""
        clean, named = Cleaned(text), self.named(word)
        words, wanted = self.words(clean.text), {key.replace(" ", "") for key in named}
        spans = {w.span for w in words if any(reading.lemma in named for reading in w.readings)}
        if " " not in word:
            runs = self.compounds(clean.text, words) if len(word) > 1 else ()
            spans |= {(words[a].span[0], words[b - 1].span[1]) for a, b, x in runs if x in wanted}
        starts, ends = ({w.span[side] for w in words} for side in (0, 1))
        typed = regex.finditer(regex.escape(Cleaned(word).text), clean.text, regex.IGNORECASE)
        spans |= {m.span() for m in typed if m.start() in starts and m.end() in ends}
        return list(map(clean.as_typed, sorted(dict(sorted(spans)).items())))

    def named(self, word: str) -> Set[str]:
        """One token with nothing but endings after it is an inflected form."""
        words = self.words(word)
        is_inflected = len(words) > 0 and self.are_endings(word, words[1:])
        return (
            {folded(word), *(r.lemma for r in words[0].readings[:1])}
            if is_inflected
            else {folded(word)}
        )

    def are_endings(self, text: str, words: Sequence[Word]) -> bool:
        return not words

    def content_lemma(self, form: str) -> str | None:
        lemma = form.partition("|")[0]
        return lemma if len(lemma) > 1 and not lemma[0].isdigit() else None

    def collocates(self, text: str) -> list[tuple[str, str]]:
        pairs = ((readings[0].lemma, text[a:b]) for (a, b), readings in self.words(text))
        return [(lemma, form) for lemma, form in pairs if self.content_lemma(lemma)]

    def form_keys(self, form: str) -> Iterable[str]:
        return form.split("|")

    def numbered(self, text: str) -> Numbered:
        words, numbers = self.words(text), dict[str, int]()
        forms = ("|".join(r.lemma for r in word.readings).replace(" ", "") for word in words)
        places = np.fromiter((numbers.setdefault(form, len(numbers)) for form in forms), np.int32)
        starts, ends = np.array([word.span for word in words], np.intp).reshape(-1, 2).T
        return Numbered([form.encode(*CODEC) for form in numbers], places, starts, ends)

    def parts(self, word: str) -> list[str]:
        """Several tokens alone may be one in a text, so for them none is required."""
        return [word] if len(self.words(word)) == 1 else []


def _in_turn(sentence: str, pieces: Iterable[str]) -> Iterator[Span]:
    """The spans of pieces that follow one another."""
    end = 0
    for piece in pieces:
        if (start := sentence.find(piece, end)) >= 0:
            yield start, (end := start + len(piece))


class Chinese(Analysed):
    """By jieba, whose dictionary has simplified characters. A word is found in either kind.

    It invents no words: one that it lacks is a run of its tokens.
    """

    # Its dictionary has some nouns with their numeral and classifier, as 一束花.
    _COUNTED = regex.compile("([一两三这那每几][个束朵只条张杯瓶块件位辆棵座匹颗粒碗封幅])(.+)")

    @cached_property
    def _simplifier(self) -> Any:
        return self.library("opencc").OpenCC("t2s")

    def analysis(self, sentence: str) -> Iterable[Token]:
        simple = self._simplifier.convert(sentence)
        simple = simple if len(simple) == len(sentence) else sentence
        tokens = self.library("rjieba").tag(simple, False)
        parts = (tag[0] == "n" and self._COUNTED.fullmatch(token) for token, tag in tokens)
        pairs = zip(parts, tokens, strict=True)
        spans = _in_turn(
            simple,
            (x for found, (token, _) in pairs for x in (found.groups() if found else [token])),
        )
        return [(a, b, [sentence[a:b], simple[a:b]]) for a, b in spans]

    def named(self, word: str) -> Set[str]:
        return {folded(word), folded(self._simplifier.convert(_SURROGATE.sub(" ", word)))}


class Japanese(Analysed):
    """By Sudachi, in its short units."""

    _ENDINGS = frozenset(["た", "だ", "て", "で", "ます", "ない", "ぬ", "ば", "う"])

    @cached_property
    def _dictionary(self) -> Any:
        self.library("sudachidict_core")
        return self.library("sudachipy").Dictionary()

    def analysis(self, sentence: str) -> Iterable[Token]:
        tokens = self._dictionary.tokenizer("A").tokenize(sentence)  # no two threads may share one
        return [(t.begin(), t.end(), [t.dictionary_form(), t.normalized_form()]) for t in tokens]

    def are_endings(self, text: str, words: Sequence[Word]) -> bool:
        return all(word.readings[0].lemma in self._ENDINGS for word in words)


class Korean(Analysed):
    """By Kiwi. Particles and endings are no tokens, and a verb's lemma ends in 다."""

    @cached_property
    def _kiwi(self) -> Any:
        return self.library("kiwipiepy").Kiwi(num_workers=1, load_multi_dict=False)

    def analysis(self, sentence: str) -> Iterable[Token]:
        tokens: list[Token] = []
        for token in self._kiwi.tokenize(sentence):
            is_free = not tokens or tokens[-1][1] <= token.start
            if token.tag[:3] in ("XSV", "XSA") and tokens and tokens[-1][1] == token.start:
                start, _, lemmas = tokens.pop()  # a noun or a root that becomes a verb
                tokens.append((start, token.end, [f"{lemmas[0]}{token.form}다", *lemmas]))
            elif token.len and is_free and not token.tag.startswith(("J", "E", "VCP", "Z")):
                tokens.append((token.start, token.end, [token.lemma]))
        return tokens


class Thai(Analysed):
    """By PyThaiNLP's dictionary."""

    def analysis(self, sentence: str) -> Iterable[Token]:
        pieces = self.library("pythainlp.tokenize").word_tokenize(sentence, engine="newmm")
        return [(a, b, [sentence[a:b]]) for a, b in _in_turn(sentence, pieces)]


class Unsegmented(Analysed):
    """No analyser is at hand, so a word is any run of its letters."""

    inflects = False
    _LETTER = regex.compile(r"\X")

    def analysis(self, sentence: str) -> Iterable[Token]:
        return [(x.start(), x.end(), [x[0]]) for x in self._LETTER.finditer(sentence)]

    def content_lemma(self, form: str) -> str | None:
        return None

    def candidates(self, text: str, word: str, hint: int | None = None) -> list[Use]:
        """A marked use that is spelt otherwise is as long as the word."""
        [use, *_] = found = super().candidates(text, word, hint)
        if use.form and (use.start, use.end) not in self.spans(text, word):
            end = min(use.start + len(word), len(text))
            return [Use(text, use.start, end, word, language=self.code)]
        return found
