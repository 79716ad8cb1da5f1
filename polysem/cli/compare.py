"""`polysem compare`."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from polysem.cli.display import note
from polysem.cli.options import JsonOption, ModelOption, OutputOption, WordNetOption
from polysem.errors import PolysemError


def compare(
    first: Annotated[
        str, Argument(metavar="S1-OR-FILE", help="A sentence, or a WiC or MCL-WiC file.")
    ],
    second: Annotated[str | None, Argument(metavar="[S2]", help="The second sentence.")] = None,
    word: Annotated[str | None, Option(help="The word that both sentences use.")] = None,
    as_json: JsonOption = False,
    output: OutputOption = None,
    model: ModelOption = "default",
    wordnet: WordNetOption = None,
) -> None:
    """Say whether an English word has the same sense in two sentences.

    For a file, prints T (same) or F for each pair; --json adds the probabilities.
    """
    from polysem.files import write_lines
    from polysem.formats.output import check_output
    from polysem.formats.wic import read_pairs
    from polysem.progress import progress

    if (second is None) != (word is None):
        raise PolysemError("give two sentences with --word, or one file without it")
    check_output(output, ())
    pairs = read_pairs(Path(first)) if second is None else []
    if second is None and not pairs:
        raise PolysemError(f"{first} holds no pairs")

    from polysem import Disambiguator

    disambiguator = Disambiguator(model, wordnet)
    note(f"model: {disambiguator.model}")
    if second is None or word is None:
        results = list(progress("compare", disambiguator.compare_uses(pairs), total=len(pairs)))
        lines = ["T" if result.same else "F" for result in results]
    else:
        results = [result := disambiguator.compare(first, second, word)]
        verdict = "same" if result.same else "different"
        lines = [f"{verdict}\t{result.probability:.2f}"]
    if as_json:
        lines = [json.dumps(asdict(result)) for result in results]
    if output:
        write_lines(output, lines)
    else:
        print(*lines, sep="\n")
