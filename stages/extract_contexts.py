"""CENTERWORD contexts of the RUSSE words, from the corpus."""

from pathlib import Path

from polysem.papers.centerword.contexts import ContextParams
from polysem.papers.centerword.extraction import extract_russe_contexts
from stages._main import run


def main() -> None:
    extract_russe_contexts(ContextParams.load(), Path("data/contexts.parquet"))


if __name__ == "__main__":
    run(main)
