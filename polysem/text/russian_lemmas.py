"""From Russian forms to their lemmas."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from polysem.text.forms import _analyzer
from polysem.text.russian import normalize

CONTENT = {"NOUN", "VERB", "INFN", "ADJF", "ADJS", "PRTF", "PRTS", "GRND"}


def is_russian(word: str) -> bool:
    return bool(re.search("[а-яё]", word, re.IGNORECASE))


@lru_cache(maxsize=100_000)
def content_lemma(form: str) -> str | None:
    """The likeliest lemma of a noun, verb or adjective; None for pronouns and all the rest."""
    parse = _analyzer().parse(form)[0]
    is_content = parse.tag.POS in CONTENT and "Apro" not in parse.tag and len(form) > 2
    return parse.normal_form if is_content and parse.normal_form != "быть" else None


def shared_lemma(forms: Iterable[str]) -> str:
    """The lemma that most of these forms can belong to. Outside Russian, the commonest form."""
    votes: Counter[str] = Counter()
    for form, count in Counter(normalize(form).strip() for form in forms).items():
        for lemma in dict.fromkeys(parse.normal_form for parse in _analyzer().parse(form)):
            votes[normalize(lemma)] += count
    return votes.most_common(1)[0][0]
