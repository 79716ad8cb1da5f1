"""A trained system's senses for SemCor dev and the all-words test sets."""

from pathlib import Path

from polysem.heads.stored import load_head
from stages._main import run
from stages._wsd_files import WsdFiles


def main(system: str) -> None:
    WsdFiles().write_answers_of(system, load_head(Path("models/wsd", system)))


if __name__ == "__main__":
    run(main)
