"""`polysem compare`."""

import json
from collections import Counter
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import polysem
from polysem.cli.display import note, show_account
from polysem.cli.options import JsonOption, ModelOption, OutputOption, WordNetOption
from polysem.core.account import Account
from polysem.core.errors import PolysemError


def compare(
    first: Annotated[
        str, Argument(metavar="S1-OR-FILE", help="A sentence, or a WiC or MCL-WiC file.")
    ],
    second: Annotated[str | None, Argument(metavar="[S2]", help="The second sentence.")] = None,
    word: Annotated[
        list[str] | None, Option(help="The word that both sentences use, or twice, one for each.")
    ] = None,
    as_json: JsonOption = False,
    output: OutputOption = None,
    model: ModelOption = "default",
    wordnet: WordNetOption = None,
    language: Annotated[
        list[str] | None,
        Option(metavar="CODE", help="Of both sentences, or twice, one for each; else detected."),
    ] = None,
) -> None:
    """Say whether a word has the same sense in two sentences, in one language or two.

    For a file, prints T (same) or F for each pair; --json adds the probabilities.
    """
    from polysem.core.progress import progress
    from polysem.datasets.wic import read_pairs
    from polysem.io.output import write_lines
    from polysem.io.places import check_place
    from polysem.text.languages import code_of, name_of

    if (second is None) != (not word):
        raise PolysemError("give two sentences with --word, or one file without it")
    codes = list(map(code_of, language or [])) or None
    check_place(output, (), [Path(first) if second is None else None, wordnet])
    pairs = read_pairs(Path(first)) if second is None else []
    if second is None and not pairs:
        raise PolysemError(f"{first} holds no pairs")

    space = polysem.SenseSpace(model, wordnet)
    note(f"model: {space.model}")
    if second is None or not word:
        results = list(progress("compare", space.compare_uses(pairs, codes), total=len(pairs)))
        lines = ["T" if result.same else "F" for result in results]
    else:
        results = [result := space.compare(first, second, word, codes)]
        verdict = "same" if result.same else "different"
        lines = [f"{verdict}\t{result.probability:.2f}"]
    read = dict.fromkeys(code for result in results for code in result.languages if code)
    note(f"language: {'; '.join(map(name_of, read))}")
    if as_json:
        lines = [json.dumps(asdict(result)) for result in results]
    if output:
        write_lines(output, lines)
    else:
        print(*lines, sep="\n")
    if pairs:
        show_account(Account(Counter(pair=len(pairs))))
