"""The library's messages as the page says them: of its own controls, without paths or flags."""

import re
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from polysem import PolysemError
from polysem.workbench.material import UnknownColumns

UNFORESEEN = "this failed unexpectedly: the window in which the server runs says why"
REWORDED = {
    r": give --date-order day or --date-order month": ": choose their order",
    r"name some with --groups, or give it": "name some under Groups, or type there",
    r"--by (.+?):": r"grouping by \1:",
    r"--by\b": "grouping by",
    r"--groups\b": "Groups",
    r"lower --(uses|screen).*": "name fewer words or groups",
}
_FLAG = r"(?<![\w-])(?:--[a-z]|-o\b)|`polysem "
_ADVICE = re.compile(rf"(?:[;:]|, or) [^;:]*(?:{_FLAG})[^;]*| \([^()]*(?:{_FLAG})[^()]*\)")
_FOLDERS = re.compile(r"(?<![^\s('\"])(?:[A-Z]:)?[/\\](?:[^/\\\s]+[/\\])+")


class OldPage(PolysemError):
    """The request comes from a page that shows another project."""


def refusal(error: Exception, folders: Iterable[Path]) -> dict[str, Any]:
    """`detail` is the sentence. `ask` names a question with which the page can go on."""
    if not isinstance(error, PolysemError):
        return {"detail": UNFORESEEN}
    answer: dict[str, Any] = {"detail": plain_sentence(str(error), folders)}
    if isinstance(error, UnknownColumns):
        return answer | {"ask": "columns", "columns": error.columns}
    if isinstance(error, OldPage):
        return answer | {"ask": "reload"}
    return answer | ({"ask": "date_order"} if "--date-order" in str(error) else {})


def plain_sentence(message: str, folders: Iterable[Path]) -> str:
    """`folders` are known ones, whose names may have spaces."""
    known = {str(folder) for folder in (*folders, Path.home(), tempfile.gettempdir())}
    for folder in sorted(known - {"/", "."}, key=len, reverse=True):
        message = re.sub(rf"{re.escape(folder)}(?=[/\\])", "/_", message)
    message = _FOLDERS.sub("", message)
    for pattern, words in REWORDED.items():
        message = re.sub(pattern, words, message)
    message = re.sub(r"(?<![\w-])--(?=[a-z])", "", _ADVICE.sub("", message))
    return message.encode(errors="replace").decode()[:2000]
