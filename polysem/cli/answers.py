"""The answers of `polysem disambiguate` as rows, and the forms in which they are written."""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import fields
from pathlib import Path
from textwrap import shorten

from polysem.cli.display import show_table
from polysem.disambiguation.results import UNSURE, Result
from polysem.io import conllu
from polysem.io.output import (
    Alternatives,
    as_json,
    write_delimited,
    write_jsonl,
    write_lines,
    write_table,
)
from polysem.io.packed import File
from polysem.io.replacing import sparing
from polysem.io.tables import Row

COLUMNS = [field.name for field in fields(Result)]
SHOWN = 3  # of an unsure word's coarse senses, in a terminal


def as_row(result: Result) -> Row:
    """`asdict` copies every value, which takes as long as the fast model's encoder."""
    return vars(result) | {"alternatives": list(map(vars, result.alternatives))}


def write_rows(path: Path | None, labels: list[str], rows: Iterable[Row], is_json: bool) -> None:
    """Here and below, no `path` means standard output."""
    if path and is_json:
        write_lines(path, map(as_json, rows))
    elif path:
        write_table(path, labels + COLUMNS, map(_for_cells, rows))
    elif is_json:
        write_jsonl(sys.stdout, rows)
    elif sys.stdout.isatty():
        show_table([*labels, "text", "sense", "score", "meaning"], map(_for_reading, rows))
    else:
        write_delimited(sys.stdout, labels + COLUMNS, map(_for_cells, rows), "\t")


def write_conllu(path: Path | None, source: File, rows: Iterable[Row]) -> None:
    lines = conllu.with_senses(source, ((row["line"], row["sense_key"]) for row in rows))
    if path:
        with sparing(path) as partial, partial.open("w", encoding="utf-8", newline="") as out:
            out.writelines(lines)
    else:
        sys.stdout.writelines(lines)


def write_keys(path: Path | None, rows: Iterable[Row]) -> None:
    if path:
        write_lines(path, _key_lines(rows))
    else:
        sys.stdout.writelines(f"{line}\n" for line in _key_lines(rows))


def _key_lines(rows: Iterable[Row]) -> Iterator[str]:
    return (f"{row['id']} {row['sense_key']}" for row in rows if row["sense_key"])


def _for_cells(row: Row) -> Row:
    return row | {"alternatives": Alternatives(row["alternatives"])}


def _meaning(row: Row) -> str:
    poorly = "(fits poorly) " * bool(row["flag"])
    if row["status"] != UNSURE:
        return f"{poorly}{row['gloss'] or ''}" if row["sense_key"] else f"({row['reason']})"
    coarse = {other["coarse_key"]: other for other in reversed(row["alternatives"])}
    likeliest = sorted(coarse.values(), key=lambda other: -other["coarse_score"])[:SHOWN]
    return poorly + " | ".join(
        f"{x['coarse_score']:.2f} {shorten(x['gloss'] or x['sense_key'], 40, placeholder='…')}"
        for x in likeliest
    )


def _for_reading(row: Row) -> Row:
    """The score is the coarse sense's, since that is what a reader takes the sense to mean."""
    score = row["coarse_score"]
    return row | {
        "sense": UNSURE if row["status"] == UNSURE else row["sense_key"],
        "score": None if score is None else f"{score:.2f}",
        "meaning": _meaning(row),
    }
