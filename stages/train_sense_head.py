"""The multilingual sense head, and its vectors for the Russian uses."""

from pathlib import Path

from polysem.senses.multilingual import SenseHeadParams, save_and_apply, train_on_english
from stages._main import run_shared


def main() -> None:
    params, uses, states = (
        SenseHeadParams.load(),
        Path("data/sense_sets"),
        Path("data/sense_states"),
    )
    head = train_on_english("sense_head", params.head, params, (uses, states), Path("metrics"))
    save_and_apply(head, params.layers, states, Path("models/senses"), Path("data/sense_vectors"))


if __name__ == "__main__":
    run_shared(main)
