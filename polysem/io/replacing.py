"""Writing a table without losing what the file of that name holds."""

import re
import warnings
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import chain, count
from pathlib import Path

from polysem.core import cache
from polysem.core.errors import PolysemError, PolysemWarning
from polysem.core.files import file_sha256, whole
from polysem.core.keys import content_key
from polysem.io.authorship import PREVIOUS, Authorship, plain
from polysem.io.concordance import read_contexts
from polysem.io.packed import members
from polysem.io.plain import DAMAGED, read_lines
from polysem.io.tables import Row, Table, cell, read_table

_PLAIN_PART = re.compile(
    r"[^/]+|(docProps|_rels|xl|xl/_rels|xl/theme)/(?!comments)[^/]+|xl/worksheets/sheet1?\.xml"
)


@contextmanager
def sparing(
    path: Path, origin: str | None = "", on_written: Callable[[Path], object] = lambda _: None
) -> Iterator[Path]:
    """Like `whole`, but where the file at `path` has something to lose, the new one goes beside it.

    That is decided last, so it covers edits made during the work. An untouched output of the same
    `origin`, which stands for the input, can be made again. With None, no output counts as that.
    """

    def destination(new: Path) -> Path:
        names = (f"{path.stem}.new{n if n > 1 else ''}{path.suffix}" for n in count(1))
        place, loss = path, _loss(path, new, origin)
        if loss:
            place = next(p for p in map(path.with_name, names) if not _loss(p, new, origin))
            message = f"{path} is kept, since {loss} would be lost: the output is in {place}"
            warnings.warn(message, PolysemWarning, stacklevel=2)
        if origin is not None:
            cache.write(_receipt(place), {}, {"content": content_key(new, origin)})
        on_written(place)
        return place

    with whole(path, destination) as partial:
        yield partial


def _receipt(path: Path) -> Path:
    return cache.entry("outputs", content_key(str(path.resolve())))


def _loss(old: Path, new: Path, origin: str | None) -> str | None:
    if not old.exists():
        return None
    if not old.is_file():
        return "what it holds"
    if not old.stat().st_size or (before := file_sha256(old)) == file_sha256(new):
        return None
    receipt = cache.read(_receipt(old))
    is_untouched = bool(receipt and receipt[1]["content"] == content_key(old, origin))
    try:
        with warnings.catch_warnings(action="ignore", category=PolysemWarning):
            if is_untouched:
                loss = _unlabelled(old, new) if origin else None
            else:
                loss = _lacking(old, new) or loss_in_rewriting(_read(old), old)
    except (PolysemError, ValueError):
        return "what it holds"
    return loss or (None if file_sha256(old) == before else "its latest changes")


def _read(path: Path) -> Table:
    with suppress(PolysemError):
        if concordance := read_contexts(path):
            return concordance
    return read_table(path)


def _unlabelled(old: Path, new: Path) -> str | None:
    """The input may have changed a person's labels since, but it must still have them."""

    def labelled(path: Path) -> set[tuple[str, ...]]:
        table = _read(path)
        authorship = Authorship(table)
        columns = [table.column(role) for role in ("text", "left", "right", "hit_right")]
        rows = filter(authorship.is_by_user, table.rows)
        return {tuple(cell(row, column) for column in columns) for row in rows}

    return "your labels" if (before := labelled(old)) and before - labelled(new) else None


def _lacking(old: Path, new: Path) -> str | None:
    """Rows are compared by the cells that polysem does not write anew, in any order."""
    table = _read(old)
    derived = _derived_columns(table)
    filled = {name for row in table.rows for name in row if cell(row, name).strip()}
    columns = sorted(filled - derived)
    rows, labels = _contents(_read(old), columns, has_model_labels=False)
    new_rows, new_labels = _contents(_read(new), columns, has_model_labels=True)
    if rows - new_rows:
        return "some of its rows or cells"
    return "some of its labels" if labels - new_labels else None


def _derived_columns(table: Table) -> set[str]:
    if not (predicted := table.column("predicted")):
        return set()
    names = ["sense_name", *["score", "fit", "alternatives"] * bool(table.named("alternatives"))]
    ours = (table.named(f"polysem_{name}") or table.named(name) for name in names)
    fixed = predicted, "polysem_flag", *Authorship(table).columns, *_previous_columns(table)
    return {*filter(None, ours), *fixed}


def _previous_columns(table: Table) -> list[str]:
    return [column for column in table.columns if column.startswith(PREVIOUS)]


def _contents(
    table: Table, columns: list[str], has_model_labels: bool
) -> tuple[Counter[int], set[tuple[int, str]]]:
    """The hashes of the rows, and each with its labels."""
    authorship, previous = Authorship(table), _previous_columns(table)
    rows, labels = Counter[int](), set[tuple[int, str]]()

    def labels_of(row: Row) -> Iterator[str]:
        is_counted = has_model_labels or not authorship.is_by_model(row)
        names = [authorship.label] * is_counted + previous
        return filter(None, (plain(cell(row, name)) for name in names))

    for row in table.rows:
        rows[key := hash(tuple(cell(row, column).strip() for column in columns))] += 1
        labels.update((key, label) for label in labels_of(row))
    return rows, labels


def loss_in_rewriting(table: Table, path: Path) -> str | None:
    """What of the table's file would not survive being written back to `path` with its rows."""
    if not isinstance(table.path, Path) or path.suffix.lower() != table.path.suffix.lower():
        return "what it holds"
    if table.has_title:
        return "the rows above its header"
    if path.suffix.lower() == ".xlsx":
        return _loss_in_workbook(path)
    return "its damaged characters" if any(DAMAGED in line for line in read_lines(path)) else None


def _loss_in_workbook(path: Path) -> str | None:
    from openpyxl import load_workbook

    with members(path) as parts:
        if any(not _PLAIN_PART.fullmatch(name) for name in parts):
            return "its other sheets, comments, links or pictures"
    with closing(load_workbook(path, read_only=True)) as book:
        for item in chain.from_iterable(book.worksheets[0].rows):
            if item.data_type == "f" or (getattr(item, "has_style", False) and not item.is_date):
                return "its formulas or formatting"
    return None
