"""From Russian forms to their lemmas."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from polysem.text.forms import analyzer, is_known, sought_forms
from polysem.text.old_spelling import spelt
from polysem.text.typography import LONGEST_WORD

CONTENT = {"NOUN", "VERB", "INFN", "ADJF", "ADJS", "PRTF", "PRTS", "GRND"}
CLOSED = {"PREP", "CONJ", "PRCL", "NPRO"}
COMMONEST = 30  # of a concordance's forms, whose lemmas are tried


@lru_cache(maxsize=100_000)
def content_lemma(form: str) -> str | None:
    """The likeliest lemma of a noun, verb or adjective; None for pronouns and all the rest."""
    if len(form) > LONGEST_WORD:
        return None
    parse = analyzer().parse(form)[0]
    is_content = parse.tag.POS in CONTENT and "Apro" not in parse.tag.grammemes and len(form) > 2
    return parse.normal_form if is_content and parse.normal_form != "быть" else None


@lru_cache(maxsize=100_000)
def is_function_word(form: str) -> bool:
    tag = analyzer().parse(form[:LONGEST_WORD])[0].tag
    return tag.POS in CLOSED or "Apro" in tag.grammemes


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
