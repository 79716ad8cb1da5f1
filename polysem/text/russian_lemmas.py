"""From Russian forms to their lemmas."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from polysem.text.detection import detected_other
from polysem.text.forms import analyzer, is_known, sought_forms
from polysem.text.old_spelling import spelt
from polysem.text.typography import LETTERS, LONGEST_WORD

CONTENT = {"NOUN", "VERB", "INFN", "ADJF", "ADJS", "PRTF", "PRTS", "GRND"}
COMMONEST = 30  # of a concordance's forms, whose lemmas are tried


def is_russian(word: str) -> bool:
    return bool(re.search("[а-яё]", word, re.IGNORECASE))


def other_language(text: str) -> str | None:
    """The code of the text's language, where that is clearly not Russian."""
    words = re.findall(LETTERS, sample := text[:2000])
    # The detector errs on short texts and on old spelling, whose words the morphology knows.
    if len(words) < 12 or sum(map(is_known, words)) >= 0.8 * len(words):
        return None
    return detected_other(sample, "ru")


@lru_cache(maxsize=100_000)
def content_lemma(form: str) -> str | None:
    """The likeliest lemma of a noun, verb or adjective; None for pronouns and all the rest."""
    if len(form) > LONGEST_WORD:
        return None
    parse = analyzer().parse(form)[0]
    is_content = parse.tag.POS in CONTENT and "Apro" not in parse.tag and len(form) > 2
    return parse.normal_form if is_content and parse.normal_form != "быть" else None


def shared_lemma(hits: Iterable[str]) -> str:
    """The word that most of these are forms of. A phrase is named by its commonest form."""
    counts = Counter(" ".join(map(spelt, hit.split())) for hit in hits)
    forms = [form for form, _ in counts.most_common(COMMONEST)]
    if " " in forms[0]:
        return forms[0]
    lemmas = [spelt(parse.normal_form) for form in forms for parse in analyzer().parse(form)]
    # The morphology guesses an unknown word's lemma badly, so its forms stand too.
    lemmas += [form for form in forms if not is_known(form) and not form.endswith(tuple("еиуыю"))]

    def merit(lemma: str) -> tuple[int, bool, int]:
        covered = sum(counts[form] for form in sought_forms(lemma))
        return covered, is_known(lemma), 0 if is_known(lemma) else counts[lemma]

    return max(dict.fromkeys(lemmas), key=merit)
