"""Tables of contexts, also as concordancers export them, with the hit in a column of its own."""

import re
from collections.abc import Iterator
from itertools import chain, islice, repeat, starmap
from pathlib import Path

from polysem.core.account import Account
from polysem.core.errors import PolysemError
from polysem.io import limits
from polysem.io.books import READERS
from polysem.io.limits import Refusal, check_rows
from polysem.io.packed import File, unzipped
from polysem.io.plain import read_lines
from polysem.io.table_size import check_table
from polysem.io.tables import (
    HEADER_WITHIN,
    NO_ALIASES,
    Aliases,
    Lines,
    NumberedRow,
    Row,
    Table,
    cell,
    is_filler,
    is_label,
    is_table,
    read_sheet,
    read_table,
)
from polysem.io.texts import is_plain, prose_lines

ANTCONC_4, ANTCONC_3 = ["file", "left", "hit", "right"], ["number", "left", "hit_right", "file"]
LONGEST_HIT = 4  # words
_FILE_NAME = re.compile(r"\w\.[a-z]\w{1,4}\s*$", re.IGNORECASE)
_TAG = re.compile(r"<<<|>>>|</?[a-z][\w-]*(?:\s[^<>]*)?/?>", re.IGNORECASE)
# The Russian National Corpus ends a context with its source and the state of its annotation.
_SOURCE = re.compile(r"(?:\s*\[[^][]*\d{4}[^][]*\])?(?:\s*\[омонимия[^][]*\])*(?:\s*←…→)?\s*$")


def check_input(path: Path) -> None:
    """Refuse a table that is too large to hold. It takes no model, so a command does it first."""
    if path.is_file() and (is_plain(file := unzipped(path)) or is_table(file)):
        check_table(file)


def read_contexts(path: Path, aliases: Aliases = NO_ALIASES) -> Table | None:
    """None for running text, and for what holds such texts."""
    if path.is_dir():
        return _read_usage_graphs(path, aliases)
    if (file := unzipped(path)).suffix.lower() in (*READERS, ".zip"):
        return None
    check_input(path)
    if file.suffix.lower() != ".xlsx":
        next(prose_lines(read_lines(file), file), None)  # refuses CoNLL-U and its like
    try:
        table = read_table(file, aliases)
    except PolysemError as error:
        if aliases or not is_plain(file) or isinstance(error, Refusal):
            raise
        return _read_antconc(file)
    # In prose, a heading may happen to be a column's name, and so may a concordance's title.
    is_heading = is_plain(file) and table.has_title and len(table.columns) == 1
    has_texts = bool(table.column("text")) and not is_heading
    if aliases or has_hits(table) or (has_texts and not table.named("column_3")):
        return table
    is_meant = has_texts or not is_plain(file) or _is_headed(table)
    return _read_antconc(file) or (table if is_meant else None)


def _is_headed(table: Table) -> bool:
    """Whether plain text starts with the names of three columns or more."""
    names = [name for name in table.columns if not name.startswith("column_")]
    return table.delimiter == "\t" and not table.has_title and _is_header(names, 3)


def _is_header(cells: list[str], least: int) -> bool:
    names = [name for name in cells if name.strip()]
    return len(names) >= least and all(is_label(x) and not _FILE_NAME.search(x) for x in names)


def _read_usage_graphs(folder: Path, aliases: Aliases) -> Table | None:
    """A word usage graph set has a folder for each word. Its rows are numbered as one table's."""
    places = ("uses.[ct]sv", "*/uses.[ct]sv", "data/*/uses.[ct]sv")
    files = sorted(file for place in places for file in folder.glob(place))
    if not files:
        return None
    limits.check_bytes(folder, sum(file.stat().st_size for file in files), limits.LARGEST_TABLE)
    headers = [read_table(file, aliases).columns for file in files]
    columns, account = list(dict.fromkeys(chain(*headers))), Account()
    account.read["file"] = len(files)
    others = sorted({file for file in folder.rglob("*") if file.is_file()} - {*files})
    account.pass_over("file", "no word's uses.csv", (file.relative_to(folder) for file in others))

    def rows() -> Iterator[Row]:
        for part in (read_table(file, aliases) for file in files):
            yield from part.rows
            del part.account.read["row"]  # the whole table counts them
            account.add(part.account)

    numbered = starmap(NumberedRow, enumerate(rows(), 2))
    table = Table(folder, columns, numbered, "\t", aliases=aliases, account=account)
    return table if table.column("text") and table.column("word") else None


def first_position(positions: str) -> int | None:
    """Only starts can be trusted: ends are inclusive in some rows and exclusive in others."""
    return min(map(int, re.findall(r"(\d+)\s*[-:]\s*\d+", positions)), default=None)


def has_hits(table: Table) -> bool:
    if "text" in table.aliases:
        return False
    return bool(table.column("left") and (table.column("hit") or table.column("hit_right")))


def _read_antconc(file: File) -> Table | None:
    """It writes no header and no quotes. What stands above the first hit is a title."""

    def numbered(account: Account) -> Lines:
        if file.suffix.lower() == ".xlsx":
            sheet = read_sheet(file, account)
            rows = ((n, ["" if c is None else str(c) for c in cs]) for n, cs in sheet)
        else:
            rows = ((n, x.rstrip("\r\n").split("\t")) for n, x in enumerate(read_lines(file), 1))
        return (row for row in rows if not is_filler(row[1]))

    head = list(islice(numbered(Account()), HEADER_WITHIN))
    for columns, fits in [(ANTCONC_3, _fits_antconc_3), (ANTCONC_4, _fits_antconc_4)]:
        titles = max((n for n, (_, cells) in enumerate(head, 1) if not fits(cells)), default=0)
        if titles == len(head) or _has_header([cells for _, cells in head], titles):
            continue
        rows, account = list[tuple[int, list[str]]](), Account()
        for row in islice(numbered(account), titles, None):
            if not fits(row[1]):
                rows.clear()
                break
            rows.append(row)
            check_rows(file, len(rows))
        # A title with tabs may fit too, but it names no file where the hits do.
        while len(rows) > 1 and _names_file(rows[-1][1]) > _names_file(rows[0][1]) and titles < 5:
            titles, rows = titles + 1, rows[1:]
        # Under a title, a few lines with tabs may as well be the end of a poem.
        if rows and (len(rows) > titles or _names_file(rows[0][1])):
            widest = max(len(cells) for _, cells in rows)
            columns = columns + [f"column_{n + 1}" for n in range(4, widest)]
            padded = (
                NumberedRow(n, zip(columns, chain(c, repeat("")), strict=False)) for n, c in rows
            )
            account.pass_over("title row", "above the first hit", (n for n, _ in head[:titles]))
            table = Table(file, columns, padded, "\t", titles > 0, account=account)
            return table if widest > 3 else None
    return None


def _has_header(head: list[list[str]], titles: int) -> bool:
    """Names of columns stand above the first hit, or in its place and unlike the hits below."""
    first, *below = head[titles:]
    is_hit = not below or any(cells[2][:2].lower() == first[2][:2].lower() for cells in below)
    candidates = head[:titles] + [first] * (not is_hit)
    return any(_is_header(cells, 4) for cells in candidates)


def _names_file(cells: list[str]) -> bool:
    return any(map(_FILE_NAME.search, [cells[0], *cells[3:4]]))


def _fits_antconc_3(cells: list[str]) -> bool:
    return len(cells) > 2 and cells[0].strip().isdigit() and bool(cells[2].strip())


def _fits_antconc_4(cells: list[str]) -> bool:
    return len(cells) > 2 and bool(cells[0].strip()) and 0 < len(cells[2].split()) <= LONGEST_HIT


class ContextReader:
    """A row's context as plain text, with the offset of its target where the row gives one."""

    def __init__(self, table: Table) -> None:
        self.has_hits = has_hits(table)
        roles = ("left", "hit", "hit_right", "punctuation", "right", "positions")
        self._columns = {role: table.column(role) for role in roles}
        self._text = None if self.has_hits else table.required("text")

    def hit(self, row: Row) -> str:
        return self._cell(row, "hit") or "".join(
            re.findall(r"^[\w\u0301-]+", self._cell(row, "hit_right"))
        )

    def context(self, row: Row) -> tuple[str, int | None]:
        if self._text:
            return cell(row, self._text), first_position(cell(row, self._columns["positions"]))
        left, hit = self._cell(row, "left"), self._cell(row, "hit") or self._cell(row, "hit_right")
        right = f"{self._cell(row, 'punctuation')} {self._cell(row, 'right')}".strip()
        gap = "" if re.match(r"[,.;:!?…)»]", right) else " "
        start = len(left) + bool(left)
        return _without_source(f"{left} {hit}".lstrip() + gap + right), start

    def _cell(self, row: Row, role: str) -> str:
        return " ".join(_TAG.sub(" ", cell(row, self._columns[role])).split())


def _without_source(text: str) -> str:
    tail = max(len(text) - 500, 0)
    return text[:tail] + _SOURCE.sub("", text[tail:])
