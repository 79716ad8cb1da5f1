"""Your set in RUSSE's format as a table of uses, without its labels."""

from pathlib import Path

from polysem.datasets.own_sets import read_wsi_uses, warn_of
from polysem.datasets.uses import write_uses
from stages._main import run


def main(name: str, file: str) -> None:
    uses = read_wsi_uses(Path(file))
    warn_of(name, "contexts in which the word was not found", [u.id for u in uses if not u.form])
    write_uses(Path(f"data/own/wsi/{name}.parquet"), uses)


if __name__ == "__main__":
    run(main)
