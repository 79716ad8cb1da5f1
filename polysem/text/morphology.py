"""The lemmas that a form may have, and where a word may stand in a text, whatever the context.

`morphologies/` has a subclass for each kind of language. `model/lemma_choice.py` adds the context.
"""

from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence, Set
from functools import cache
from typing import NamedTuple

import numpy as np
import regex
from numpy.typing import NDArray

from polysem.core.use import Use
from polysem.text.closed_classes import FUNCTION_WORDS
from polysem.text.codes import ALL_CODES, Codes, Places, codes_of, numbered, runs, text_of
from polysem.text.folding import folded
from polysem.text.typography import Cleaned, Span

SHORTEST_CONTENT = 4  # letters; shorter words are mostly function words
GAP = regex.compile(r"\s+|[-‐'’]")
SIGN_CHARACTERS = "+#♯"
SIGNS = regex.compile(r"\+\++|[+#♯](?![\p{L}\p{N}+#])")  # that end a word, as in C++ and C#
DOT = regex.compile(r"(?<![^\s(\[\"'“‘«„])\.(?=[A-Z]{2}|[a-z]{2})")  # that starts one, as in .NET

ANY = "nvarxf"  # the parts of speech: noun, verb, adjective, adverb, auxiliary and function word
VERB, PARTICIPLE, NOMINAL = "vx", "va", "narf"
# Where a reading comes from. A guess counts only if the user or a dictionary names its lemma.
LISTED, ITSELF = "listed", "itself"  # the lemmatiser's answer: another word, or the form itself
OTHER_CASE = "other_case"  # its answer for the form in the other letter case
RIVAL, DERIVED = "rival", "derived"  # another lemma that it has, for a form that it has or lacks
GUESS = "guess"  # a lemma that it lacks


class Reading(NamedTuple):
    """A `folded` lemma that a form may have."""

    lemma: str
    source: str = LISTED
    share: float = 1  # how likely it is among those of its source
    pos: str = ANY


class Word(NamedTuple):
    span: Span
    readings: Sequence[Reading]


class Numbered(NamedTuple):
    """A text's words, for an index."""

    forms: list[bytes]  # the distinct ones, in `CODEC`
    places: NDArray[np.int32]  # each word's place among those
    starts: Places
    ends: Places


Marked = tuple[NDArray[np.bool_], Places, Places]  # the words' characters, starts and ends


def _matched(pattern: regex.Pattern[str], codes: Codes) -> Marked:
    marks, spans = np.zeros(len(codes), bool), [m.span() for m in pattern.finditer(text_of(codes))]
    for start, end in spans:
        marks[start:end] = True
    starts, ends = np.array(spans, np.intp).reshape(-1, 2).T
    return marks, starts, ends


def word_pattern(letters: str) -> regex.Pattern[str]:
    return regex.compile(f"(?:{DOT.pattern})?{letters}(?:{SIGNS.pattern})?")


def has_dot(text: str, start: int) -> bool:
    """Whether a dot belongs to the letters from `start`."""
    return start > 0 and bool(DOT.match(text, start - 1))


def is_signed(word: str) -> bool:
    return bool(SIGNS.search(word) or DOT.search(word))


def unsigned(text: str, spans: Iterable[Span]) -> list[Span]:
    """Without the C of C++, and the NET of .NET."""
    return [(a, b) for a, b in spans if not (SIGNS.match(text, b) or has_dot(text, a))]


def _with_signs(text: str, codes: Codes, letters: NDArray[np.bool_]) -> Marked:
    starts, ends = runs(letters)
    is_near = np.isin(codes.take(ends, mode="clip"), codes_of(SIGN_CHARACTERS))
    for number in np.flatnonzero(is_near).tolist():
        if signs := SIGNS.match(text, int(ends[number])):
            letters[signs.start() : signs.end()], ends[number] = True, signs.end()
    for number in np.flatnonzero(codes.take(starts - 1, mode="clip") == ord(".")).tolist():
        if has_dot(text, int(starts[number])):
            starts[number] -= 1
            letters[starts[number]] = True
    return letters, starts, ends


@cache
def _word_characters() -> NDArray[np.bool_]:
    return _matched(Morphology.pattern, np.arange(ALL_CODES, dtype=np.uint32))[0]


class Morphology:
    """A language without a lemmatiser: a word is found as typed."""

    inflects = False  # whether other forms are found too
    is_spaced = True  # whether spaces part its words
    capitalises_nouns = False
    particles: Set[str] = frozenset()  # that are written onto a verb, or apart from it
    pattern = word_pattern(r"[\p{L}\p{M}\p{N}\u200c]+")

    def __init__(self, code: str) -> None:
        self.code = code

    # From a form to its lemmas

    def readings(self, form: str) -> Sequence[Reading]:
        """The likeliest comes first."""
        return [Reading(folded(form))]

    def readings_of(self, use: Use) -> Sequence[Reading]:
        return self.readings(Cleaned(use.form).text)

    def lemma(self, form: str) -> str:
        """The likeliest one."""
        return folded(form)

    def is_lemma(self, word: str) -> bool:
        """Whether the lemmatiser, if there is one, knows it."""
        return True

    def named(self, word: str) -> Set[str]:
        """The lemmas that a user means by this word: itself, or those that it is a form of."""
        return {folded(word)}

    def inflected_from(self, word: str) -> str | None:
        """The lemma that this word is a form of, if it may also be a word and is `named` so."""
        return None

    def headwords(self, lemma: str) -> list[str]:
        """How a dictionary may spell a lemma, a treebank's too."""
        return list(dict.fromkeys([lemma, regex.sub(r"(?<=\w)#(?=\w)", "", lemma)]))

    def content_lemma(self, form: str) -> str | None:
        """None for a word that is unlikely to have senses."""
        is_content = len(form) >= SHORTEST_CONTENT and not form[0].isdigit()
        return self.lemma(form) if is_content and not self.is_function_word(form) else None

    def is_function_word(self, form: str) -> bool:
        """Whether it mostly is one."""
        return folded(form) in FUNCTION_WORDS.get(self.code, ())

    def shared_lemma(self, hits: Iterable[str]) -> str:
        """The word that most of these are forms of."""
        lemmas = (" ".join(map(self.lemma, hit.split())) for hit in hits)
        return Counter(lemmas).most_common(1)[0][0]

    # A text's words

    def cleaned(self, text: str) -> Cleaned:
        return Cleaned(text)

    def tokens(self, text: str) -> list[Span]:
        return [match.span() for match in self.pattern.finditer(text)]

    def words(self, text: str) -> list[Word]:
        return [Word((a, b), self.readings(text[a:b])) for a, b in self.tokens(text)]

    def compounds(self, text: str, words: Sequence[Word]) -> Iterator[tuple[int, int, str]]:
        """Without spaces, each run `words[first:last]` that may be one word, with its lemma."""
        return iter(())

    def collocates(self, text: str) -> list[tuple[str, str]]:
        """The lemma and the form of each content word."""
        forms = [text[a:b] for a, b in self.tokens(text)]
        return [(lemma, form) for form in forms if (lemma := self.content_lemma(form))]

    # From a word to its forms

    def form_keys(self, form: str) -> Iterable[str]:
        """A form may be a word's only if these and its `word_keys` meet. They are quick to find."""
        return [reading.lemma for reading in self.readings(form)]

    def word_keys(self, word: str) -> Set[str]:
        return self.named(word)

    def is_form(self, form: str, word: str) -> bool:
        return not self.word_keys(word).isdisjoint(self.form_keys(form))

    def spans(self, text: str, word: str) -> list[Span]:
        """Where the word may stand, in the text as typed. A phrase's words may have any form."""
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
            elif self.particles and self.is_apart(clean.text, match.span(), word):
                spans.append(clean.as_typed(match.span()))
        return spans

    def candidates(self, text: str, word: str, hint: int | None = None) -> list[Use]:
        """The uses to choose from; one with an empty span if there is none.

        A `hint` at the start of a token marks it, whatever its form. One that is a little off
        takes the nearest form.
        """
        spans = self.spans(text, word)
        if not spans and (lemma := self.inflected_from(word)):
            spans = self.spans(text, lemma)
        if hint is not None:
            at = [span for span in spans if span[0] <= hint < span[1]]
            near = [] if at else [(a, b) for a, b in self.tokens(text) if a - 1 <= hint < b]
            at = at or [span for span in near if span[0] == hint or not spans]
            spans = at[-1:] or sorted(spans, key=lambda span: abs(span[0] - hint))[:1]
        return [Use(text, *span, word, language=self.code) for span in spans or [(0, 0)]]

    # Particle verbs

    def parted(self, word: str) -> tuple[str, str] | None:
        """A particle verb's particle and verb."""
        return None

    def particles_near(self, text: str, verb: Span) -> list[str]:
        """Those that may belong to the verb at this span."""
        return []

    def is_apart(self, text: str, span: Span, word: str) -> bool:
        """Whether this may be the verb of `word`, with its particle elsewhere in the sentence."""
        if not (parts := self.parted(word)) or not self.is_form(text[slice(*span)], parts[1]):
            return False
        return parts[0] in self.particles_near(text, span)

    # For an index

    def numbered(self, text: str) -> Numbered:
        codes = codes_of(text)
        if self.pattern is Morphology.pattern:  # which a table of the characters stands in for
            letters, starts, ends = _with_signs(text, codes, _word_characters().take(codes))
        else:
            letters, starts, ends = _matched(self.pattern, codes)
        return Numbered(*numbered(codes[letters], ends - starts), starts, ends)

    def parts(self, word: str) -> list[str]:
        """The tokens of a word or a phrase, all of which a text must have to hold it."""
        return list(self.pattern.findall(word))
