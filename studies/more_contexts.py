"""The root pipeline's contexts, followed by those that a higher cap on each word adds."""

from itertools import chain
from pathlib import Path

import pandas as pd

from polysem.papers.centerword.contexts import ContextParams
from polysem.papers.centerword.examples import read_parts
from polysem.papers.centerword.extraction import extract_russe_contexts, write_contexts
from polysem.papers.centerword.training import CONTEXTS
from stages._main import run
from studies.params import MoreContextParams, overridden

OUT, COLUMNS = Path("data/studies/contexts.parquet"), ["word", "context", "dev"]


def main() -> None:
    """Dev stays the same, so that all Transformers are checked on the same contexts."""
    params = overridden(ContextParams.load(), MoreContextParams.load().model_dump())
    extract_russe_contexts(params, OUT)
    first = pd.read_parquet(CONTEXTS)
    known = set(first["context"])
    found = (pd.DataFrame(part).assign(dev=False) for part in read_parts(OUT, COLUMNS))
    added = (part[[text not in known for text in part["context"]]] for part in found)
    write_contexts(OUT, chain([first], (part for part in added if len(part))))


if __name__ == "__main__":
    run(main)
