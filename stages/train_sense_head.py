"""The sense space with the default model's heads, and their vectors for RUSSE's uses."""

from pathlib import Path

from polysem.core.processes import leave_to_first
from polysem.space_training.params import SenseHeadParams, SpaceParams
from polysem.space_training.sizes import store_russe_vectors, train_size
from stages._main import run_shared


def main() -> None:
    train_size(
        "default", {"sense_encoder": ("sense_head", SenseHeadParams.load())}, SpaceParams.load()
    )
    leave_to_first()
    store_russe_vectors("default", "sense_encoder", Path("data/sense_vectors"))


if __name__ == "__main__":
    run_shared(main)
