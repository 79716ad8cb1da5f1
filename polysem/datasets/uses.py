"""Uses as a Parquet table, the form in which stages pass them on."""

from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from polysem.core.files import whole
from polysem.core.use import Use

COLUMNS = [field.name for field in fields(Use)]


def write_uses(path: Path, uses: Sequence[Use]) -> None:
    with whole(path) as partial:
        pq.write_table(pa.table({c: [getattr(use, c) for use in uses] for c in COLUMNS}), partial)


def read_uses(path: Path) -> list[Use]:
    return [Use(**row) for row in pq.read_table(path).to_pylist()]
