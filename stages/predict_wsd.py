"""A trained system's senses for SemCor dev and the all-words test sets."""

from pathlib import Path

from polysem.papers.dece2s.files import WsdFiles, write_answers
from polysem.papers.dece2s.stored import load_matcher
from stages._main import run


def main(system: str) -> None:
    files, matcher = WsdFiles(), load_matcher(Path("models/wsd", system))
    sets = files.semcor("dev"), files.all_words()
    write_answers(system, *(instances.predict(matcher) for instances in sets))


if __name__ == "__main__":
    run(main)
