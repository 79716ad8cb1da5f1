"""English that WordNet does not cover, whatever entry it looks like: closed classes and code."""

import re


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


DETERMINERS = _words("a an the this that these those my your his her its our their each every")
PRONOUNS = _words(
    "i me you he him she it we us they them thou thee thy ye yours hers ours theirs myself"
    " yourself himself herself itself oneself ourselves yourselves themselves who whom whose which"
    " what whoever whatever whichever anyone anybody anything everyone everybody everything someone"
    " somebody something nobody"
)
PREPOSITIONS = _words(
    "of at for from to with into onto upon via per among amongst amid against during toward"
    " towards until till unto without despite except beside versus"
)
CONJUNCTIONS = _words(
    "and or nor if because although unless lest whether whereas whilst than when where whenever"
    " wherever how"
)
CLITICS = _words("n't 's 're 've 'll 'd 'm")
ALWAYS = DETERMINERS | PRONOUNS | PREPOSITIONS | CONJUNCTIONS | CLITICS
ALWAYS |= _words("could should would shall ought cannot gonna wanna gotta")

# Those of the first line are seldom prepositions, so any word may follow them.
ADVERB_PARTICLES = _words("away back apart aside together forward")
PARTICLES = ADVERB_PARTICLES | _words("up down out off over on in through around about along")
# These also have senses of their own, so the tagger decides.
SOMETIMES = (PARTICLES - ADVERB_PARTICLES) | _words(
    "can may might must will mine as by but so while since though why above across after before"
    " behind below beneath between beyond inside like near outside past under unlike within"
)
# WordNet's nouns of these spellings are symbols, abbreviations or rarities: indium, an are, does.
NO_NOUNS = _words("in as so be am are is was has do does no there here then")

_LINKS = PREPOSITIONS | CONJUNCTIONS | {"but"}
_ADDRESS = re.compile(
    r"""(?<![\w@./\\-])(?:
      (?:[a-z][a-z0-9+]*://|www\.|mailto:)[^\s<>"]*[\w/]
    | [\w.+-]+@\w[\w.-]*\w | @\w+
    | (?:~|\.{1,2})?/[\w.-]+/[\w./-]*\w | [A-Za-z]:\\[\w\\.-]*\w
    | (?:[\w-]+[./])*[\w-]+\.(?:com|org|net|edu|gov|io|html?|py|js|json|txt|csv|pdf)\b(?:/\S*\w)?
    | [A-Za-z_][\w.]*\((?!e?s\))[^()\s]*\)
    | _*[^\W_]+(?:_+[^\W_]+)+_* | [a-z]{2,}(?:[A-Z][a-z0-9]+)+\b
    )|`[^`'\n]+`""",
    re.VERBOSE,
)


def address_spans(sentence: str) -> list[tuple[int, int]]:
    """Web and mail addresses, paths, file names, identifiers, calls and code in backquotes."""
    return [match.span() for match in _ADDRESS.finditer(sentence)]


def particle_of(words: list[str], longest: int) -> int | None:
    """Where a particle stands behind the first word's object, as in "turned the offer down".

    `words` are the rest of a clause, in lower case. A particle that has an object of its own is a
    preposition.
    """
    for place, word in enumerate(words[1 : longest + 2], 1):
        if word in PARTICLES:
            is_free = all(following in _LINKS for following in words[place + 1 : place + 2])
            has_object = place > 1 and words[place - 1] not in ("a", "an", "the")
            return place if has_object and (is_free or word in ADVERB_PARTICLES) else None
        if word in _LINKS or word in SOMETIMES:
            return None
    return None
