"""SentencePiece, on the training contexts."""

from itertools import islice
from pathlib import Path

from polysem.files import whole
from polysem.induction.examples import read_parts
from polysem.induction.pieces import TokenizerParams, train_pieces
from stages._main import run

MOST_CONTEXTS = 1_000_000  # SentencePiece holds them in memory, and they come shuffled


def main() -> None:
    parts = read_parts(Path("data/contexts.parquet"), ["context", "dev"])
    rows = (row for part in parts for row in zip(part["context"], part["dev"], strict=True))
    contexts = islice((context for context, is_dev in rows if not is_dev), MOST_CONTEXTS)
    with whole(Path("models/pieces.model")) as partial:
        partial.write_bytes(train_pieces(contexts, TokenizerParams.load()))


if __name__ == "__main__":
    run(main)
