"""`polysem compare`."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import polysem
from polysem.cli.display import note
from polysem.cli.options import JsonOption, ModelOption, OutputOption, WordNetOption
from polysem.core.errors import PolysemError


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
    """Say whether an English or Russian word has the same sense in two sentences.

    For a file, prints T (same) or F for each pair; --json adds the probabilities.
    """
    from polysem.core.files import write_lines
    from polysem.core.progress import progress
    from polysem.datasets.wic import read_pairs
    from polysem.io.places import check_place

    if (second is None) != (word is None):
        raise PolysemError("give two sentences with --word, or one file without it")
    check_place(output, (), [Path(first) if second is None else None, wordnet])
    pairs = read_pairs(Path(first)) if second is None else []
    if second is None and not pairs:
        raise PolysemError(f"{first} holds no pairs")

    from polysem.text.russian_lemmas import is_russian

    languages = {is_russian(use.lemma) for use, _ in pairs} or {is_russian(word or "")}
    if len(languages) > 1:
        raise PolysemError(f"{first} has both English and Russian words: give one file for each")
    judge = polysem.Inducer(model) if True in languages else polysem.Disambiguator(model, wordnet)
    note(f"model: {judge.model}")
    if second is None or word is None:
        results = list(progress("compare", judge.compare_uses(pairs), total=len(pairs)))
        lines = ["T" if result.same else "F" for result in results]
    else:
        results = [result := judge.compare(first, second, word)]
        verdict = "same" if result.same else "different"
        lines = [f"{verdict}\t{result.probability:.2f}"]
    if as_json:
        lines = [json.dumps(asdict(result)) for result in results]
    if output:
        write_lines(output, lines)
    else:
        print(*lines, sep="\n")
