"""Languages, as ISO 639-1 codes: from what a user types, and from a text itself."""

import threading
import warnings
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import langcodes

from polysem.core.arguments import is_missing
from polysem.core.errors import PolysemError, PolysemWarning

ENGLISH, RUSSIAN = "en", "ru"
# A text is in one of these if that is at least so likely, against the detector's first guess.
# Only a short text leaves such doubt.
FAVOURED = {ENGLISH: 0.03, RUSSIAN: 0.15}
CODES = {"nb": "no", "fil": "tl"}  # as the detector has them
WRITTEN_AS = {"sh": ("bs", "hr", "sr")}  # a dictionary's language, and those of its texts
UNNAMED = ("und", "mis", "zxx")
PIECES, PIECE_CHARACTERS = 10, 300  # of the sample that the detector reads


def code_of(language: Any) -> str:
    """From `de`, `DE`, `de-AT`, `deu`, `German` or `Deutsch`."""
    if isinstance(language, str) and (found := _code(language.strip())):
        return CODES.get(found, found)
    raise PolysemError(f"{language!r} is no language: give an ISO 639-1 code, such as de")


@cache
def _code(typed: str) -> str | None:
    if langcodes.tag_is_valid(typed):
        return langcodes.Language.get(typed).prefer_macrolanguage().language
    if len(typed) == 2:  # a country's code, typed for that of its language
        country = langcodes.Language.make(territory=typed.upper())
        found = country.maximize()
        is_known = country.is_valid() and found.language != ENGLISH
        return found.prefer_macrolanguage().language if is_known else None
    try:
        found = langcodes.find(typed)
    except LookupError:
        return None
    return found.prefer_macrolanguage().language


def given_code(language: Any) -> str | None:
    """None for a missing one."""
    return None if is_missing(language) else code_of(language)


def cell_code(typed: object) -> str | None:
    """For a table's cell. A column of that name may hold something else, which is no error."""
    if not (name := str(typed or "").strip()):
        return None
    if not (found := _code(name)):
        message = f"{name[:40]!r} in the language column is no language, so that is detected"
        warnings.warn(message, PolysemWarning, stacklevel=1)
    return found and code_of(name)


@cache
def stated_code(tag: str | None) -> str | None:
    """For a dictionary's own tag, such as `nb`, `grc` or `sw-Latn`. None for a private one."""
    first = (tag or "").replace("_", "-").partition("-")[0].lower()
    if first in WRITTEN_AS:
        return first
    is_named = (
        first not in UNNAMED
        and len(first) > 1
        and not (len(first) == 3 and "qaa" <= first <= "qtz")
    )
    return code_of(first) if is_named and langcodes.tag_is_valid(first) else None


def serves(listed: str | None, language: str | None) -> bool:
    """Whether a word that is listed in one language may stand in a text of the other."""
    return not (listed and language) or language in (listed, *WRITTEN_AS.get(listed, ()))


def name_of(code: str) -> str:
    """As `de (German)`."""
    return f"{code} ({'English' if code == ENGLISH else langcodes.get(code).display_name()})"


def detect(texts: Sequence[str], favoured: Mapping[str, float] = FAVOURED) -> str:
    """The language of these texts together, by pieces from all over them.

    A favoured one that the detector lacks, such as Ancient Greek, takes the place of any guess
    that is not favoured.
    """
    whole = " ".join(texts[:: len(texts) // 1000 + 1])
    step = max(len(whole) // PIECES, PIECE_CHARACTERS)
    sample = "".join(whole[n : n + PIECE_CHARACTERS] for n in range(0, len(whole), step))
    chances = dict(_detector().rank(sample.lower()))
    first = next(iter(chances))
    if first not in favoured and (unknown := [code for code in favoured if code not in chances]):
        return unknown[0]
    is_likely = (c for c, share in favoured.items() if chances.get(c, 0) >= share * chances[first])
    return next(is_likely, first)


def detect_pair(first: str, second: str) -> tuple[str, str]:
    """Two texts are taken for one language, unless one of them clearly has another."""
    favoured = {detect([first, second]): FAVOURED[ENGLISH]} | FAVOURED
    return detect([first], favoured), detect([second], favoured)


def prepare_detector() -> None:
    """Unpack its model on another core, while the caller imports torch."""
    threading.Thread(target=_detector).start()


@cache
def _detector() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    detector = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    detector.set_languages([code for code in detector.nb_classes if len(code) == 2])
    return detector
