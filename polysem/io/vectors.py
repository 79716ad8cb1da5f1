"""Writing vectors, stamped with the model that made them."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from polysem.core.files import whole, write_json
from polysem.io.replacing import sparing
from polysem.io.tables import Row, cell

FORMAT = 1
SUFFIXES = (".npy", ".parquet")


def stamp_of(path: Path) -> Path | None:
    """A `.npy` file has no room for the stamp, so that stands beside it."""
    return path.with_name(f"{path.name}.json") if path.suffix.lower() == ".npy" else None


def write_vectors(
    path: Path,
    columns: Sequence[str],
    rows: Sequence[Row],
    vectors: NDArray[np.float32],
    stamp: dict[str, str],
) -> None:
    """Parquet also gets the rows, as text. A column of theirs named `vector` is renamed."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    stamped = {"format": FORMAT, **stamp}
    with (whole if stamp_of(path) else sparing)(path) as partial, partial.open("wb") as out:
        if beside := stamp_of(path):
            np.save(out, vectors)
            return write_json(beside, stamped)
        cells = {f"input_{c}" if c == "vector" else c: [cell(r, c) for r in rows] for c in columns}
        last = pa.FixedSizeListArray.from_arrays(vectors.ravel(), vectors.shape[1])
        table = pa.table(cells | {"vector": last}, metadata={"polysem": json.dumps(stamped)})
        return pq.write_table(table, out)
