"""SentencePiece, on the training contexts."""

from pathlib import Path

from polysem.core.files import whole
from polysem.papers.centerword.examples import read_parts
from polysem.papers.centerword.pieces import TokenizerParams, train_pieces
from stages._main import run


def main() -> None:
    parts = read_parts(Path("data/contexts.parquet"), ["context", "dev"])
    rows = (row for part in parts for row in zip(part["context"], part["dev"], strict=True))
    contexts = (context for context, is_dev in rows if not is_dev)
    with whole(Path("models/pieces.model")) as partial:
        partial.write_bytes(train_pieces(contexts, TokenizerParams.load()))


if __name__ == "__main__":
    run(main)
