"""One source's files, from the mirror or their URLs."""

from pathlib import Path

from polysem.download.fetch import fetch_source
from stages._main import run


def main(manifest: str, source: str, folder: str) -> None:
    fetch_source(Path(manifest), source, Path(folder))


if __name__ == "__main__":
    run(main)
