"""SentencePiece, on the training contexts."""

from pathlib import Path

import pandas as pd

from polysem.files import whole
from polysem.induction.pieces import TokenizerParams, train_pieces
from stages._main import run


def main() -> None:
    contexts = pd.read_parquet("data/contexts.parquet").query("not dev")["context"]
    with whole(Path("models/pieces.model")) as partial:
        partial.write_bytes(train_pieces(contexts, TokenizerParams.load()))


if __name__ == "__main__":
    run(main)
