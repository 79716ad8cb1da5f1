"""Check all of `params.yaml` before any other stage spends time on it."""

from pathlib import Path

from polysem.core.files import write_lines
from polysem.project.sections import check_params
from stages._main import run


def main() -> None:
    check_params()
    # The receipt never changes, so a stage that waits for it does not rerun because of it.
    write_lines(Path("data/receipts/params"), ["params.yaml is valid"])


if __name__ == "__main__":
    run(main)
