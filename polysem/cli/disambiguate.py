"""`polysem disambiguate`."""

import os
import re
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from polysem.cli.options import JsonOption, ModelOption, OutputOption, WordNetOption
from polysem.errors import PolysemError

_FILE_NAME = re.compile(r"\S+\.(txt|text|md|tsv|csv|xlsx|jsonl|json|xml)|\S*/", re.IGNORECASE)


def disambiguate(
    source: Annotated[
        str,
        Argument(metavar="TEXT-OR-FILE", help="Text, a file, a folder, or - for standard input."),
    ],
    word: Annotated[str | None, Option(help="Only this word, in any form.")] = None,
    pos: Annotated[str | None, Option(help="Its part of speech: n, v, a or r.")] = None,
    as_json: JsonOption = False,
    output: OutputOption = None,
    model: ModelOption = "default",
    wordnet: WordNetOption = None,
) -> None:
    """Name the WordNet senses of the words in English text.

    Reads text files, tables with a text column (TSV, CSV, XLSX, JSONL) and WSD framework XML,
    which gives a key file. With -o, an interrupted run resumes.
    """
    is_path = os.path.exists(source)  # noqa: PTH110, since Path.exists raises on a long text
    if not is_path and _FILE_NAME.fullmatch(source):
        raise PolysemError(f"{source}: no such file or folder")
    if not source.strip():
        raise PolysemError("the text is empty")
    from polysem.cli.bulk import Job

    job = Job(model, wordnet, word, pos, as_json, output)
    if is_path and source.lower().endswith(".xml"):
        job.on_framework(Path(source))
    elif is_path:
        job.on_files(Path(source))
    else:
        job.on_text(source)
