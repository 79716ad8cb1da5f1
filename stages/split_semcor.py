"""SemCor's labels, split into train and dev."""

from pathlib import Path

from polysem.datasets.english import SplitParams, dev_instances
from polysem.datasets.keys import read_keys, write_keys
from stages._main import run


def main() -> None:
    gold = read_keys(Path("data/english/semcor.key"))
    dev = dev_instances(gold, SplitParams.load())
    write_keys(Path("data/split/train.key"), {i: keys for i, keys in gold.items() if i not in dev})
    write_keys(Path("data/split/dev.key"), {i: keys for i, keys in gold.items() if i in dev})


if __name__ == "__main__":
    run(main)
