"""The suite's train and dev parts. Only `score_suite` reads its test parts."""

from polysem.fitting.suite import STORED, SuiteReader
from stages._main import run


def main() -> None:
    reader = SuiteReader()
    for name, part in STORED:
        reader.read(name, part).save(name, part)


if __name__ == "__main__":
    run(main)
