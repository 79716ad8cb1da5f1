"""RUSSE'2018 files: tab-separated despite `.csv`, with CSV quoting."""

import csv
import io
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from polysem.core.errors import PolysemError
from polysem.core.files import whole
from polysem.core.use import Use
from polysem.io.concordance import first_position
from polysem.io.plain import read_text
from polysem.text.forms import locate

DATASETS = ("bts-rnc", "active-dict", "wiki-wiki")
FILES = {"train": "train.csv", "test": "test-solution.csv"}


def read_columns(path: Path, columns: list[str]) -> pd.DataFrame:
    try:
        text = io.StringIO(read_text(path))
        return pd.read_csv(text, sep="\t", dtype=str, keep_default_na=False, usecols=columns)
    except ValueError as error:
        raise PolysemError(f"{path} is not a RUSSE file: {error}") from None


def read_contexts(path: Path) -> list[Use]:
    rows = read_columns(path, ["context_id", "word", "positions", "context"]).to_dict("records")
    return [
        locate(row["context"], row["word"], first_position(row["positions"]), row["context_id"])
        for row in rows
    ]


def read_senses(path: Path, column: str = "gold_sense_id") -> dict[str, str]:
    table = read_columns(path, ["context_id", column])
    return dict(zip(table["context_id"], table[column], strict=True))


def write_predictions(path: Path, uses: Sequence[Use], senses: Sequence[int]) -> None:
    with whole(path) as partial, partial.open("w", encoding="utf-8", newline="") as out:
        writer = csv.writer(out, delimiter="\t", lineterminator="\n")
        writer.writerow(["context_id", "word", "predict_sense_id"])
        writer.writerows(
            (use.id, use.lemma, sense) for use, sense in zip(uses, senses, strict=True)
        )
