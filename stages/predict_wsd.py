"""A trained system's senses for SemCor dev and the all-words test sets."""

from pathlib import Path

from polysem.papers.dece2s.stored import load_head
from polysem.senses.wsd_files import WsdFiles, write_answers
from stages._main import run


def main(system: str) -> None:
    files, head = WsdFiles(), load_head(Path("models/wsd", system))
    sets = files.semcor("dev"), files.all_words()
    write_answers(system, *(instances.predict(head, files.glosses) for instances in sets))


if __name__ == "__main__":
    run(main)
