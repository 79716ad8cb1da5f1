"""The fast model's heads, in the finished space."""

from polysem.space_training.params import FastHeadParams
from polysem.space_training.sizes import train_size
from stages._main import run_shared


def main() -> None:
    params = FastHeadParams.load()
    heads = {"fast_encoder": ("fast", params), "fast_sense_encoder": ("fast_senses", params)}
    train_size("fast", heads)


if __name__ == "__main__":
    run_shared(main)
