"""The researcher's own test sets: how the params name them, and their uses without labels."""

import re
import warnings
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator

from polysem.core.errors import PolysemError, PolysemWarning
from polysem.core.params import Group, Section
from polysem.core.use import Use
from polysem.datasets.framework import read_framework
from polysem.datasets.russe import read_contexts
from polysem.io.plain import read_text

NAMED = 10  # in one warning


def _fit_name(name: str) -> str:
    if not re.fullmatch(r"\w[\w-]*", name):
        raise ValueError("a set's name has only letters, digits, _ and -")
    return name


def _existing_file(path: str) -> str:
    if re.search(r'["$`\\]', path):  # a stage's command has it in double quotes
        raise ValueError('a path cannot hold ", $, ` or \\')
    if not Path(path).is_file():
        raise ValueError("there is no such file, seen from the project's folder")
    return path


SetName = Annotated[str, AfterValidator(_fit_name)]
SetFile = Annotated[str, AfterValidator(_existing_file)]


class FrameworkFiles(Group):
    data: SetFile
    gold: SetFile


class OwnSetParams(Section):
    section = "own"
    wsi: dict[SetName, SetFile]
    wsd: dict[SetName, FrameworkFiles]


def read_wsi_uses(path: Path) -> list[Use]:
    """Those of a file in RUSSE's format. Of its labels, only the column's name is looked at."""
    uses = read_contexts(path)
    if "gold_sense_id" not in read_text(path).partition("\n")[0]:
        raise PolysemError(f"{path} has no column gold_sense_id, so it cannot be scored")
    if not uses:
        raise PolysemError(f"{path} has no contexts")
    if wordless := [use.id for use in uses if not use.lemma.strip()]:
        raise PolysemError(f"{path}: the context {wordless[0]!r} has no word")
    return _with_distinct_ids(uses, path)


def read_wsd_uses(path: Path) -> list[Use]:
    uses = list(read_framework(path))
    if unfit := [use.id for use in uses if re.search(r"[\s%]", use.id)]:
        raise PolysemError(f"{path}: the id {unfit[0]!r} has a space or %, which a key file cannot")
    return _with_distinct_ids(uses, path)


def _with_distinct_ids(uses: list[Use], path: Path) -> list[Use]:
    name, count = Counter(use.id for use in uses).most_common(1)[0]
    if count > 1:
        raise PolysemError(f"{path}: {count} uses have the id {name!r}, and each needs its own")
    return uses


def warn_of(name: str, what: str, items: Iterable[str]) -> None:
    """Count and name these items of the set `name`, if there are any."""
    if found := sorted(set(items)):
        shown = ", ".join(found[:NAMED] + ["..."] * (len(found) > NAMED))
        warnings.warn(f"{name}: {what} ({len(found)}): {shown}", PolysemWarning, stacklevel=2)
