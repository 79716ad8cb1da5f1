"""`polysem disambiguate`."""

import os
import re
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from polysem.cli.options import (
    DictionaryNames,
    DictionaryOption,
    JsonOption,
    LanguageOption,
    MergeOption,
    ModelOption,
    OutputOption,
    TextColumnOption,
    WordColumnOption,
    WordNetOption,
)
from polysem.core.errors import PolysemError
from polysem.core.processes import count, is_launched, launch

_FILE_NAME = re.compile(
    r"(?!\w+://)(\S+\.(te?xt|md|[tc]sv|xlsx|jsonl?|xml|docx|epub|fb2|html?|gz|zip|pdf|conllu)|\S*/)",
    re.IGNORECASE,
)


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
    processes: Annotated[int, Option(min=1, help="Share a file out, as among GPUs.")] = 1,
    language: LanguageOption = None,
    dictionary: DictionaryOption = None,
    merge: MergeOption = False,
    min_score: Annotated[
        float | None,
        Option(min=0, max=1, metavar="P", help="Say unsure unless a coarse sense is this likely."),
    ] = None,
    text_column: TextColumnOption = None,
    word_column: WordColumnOption = None,
) -> None:
    """Name the senses of a text's words, from your dictionary or from its language's wordnet.

    Reads texts (TXT, DOCX, EPUB, FB2, HTML, TEI), tables with a text column (TSV, CSV, XLSX,
    JSONL), also packed, CoNLL-U, and WSD framework XML, which gives a key file.
    With -o, an interrupted run resumes.
    """
    is_path = os.path.exists(source)  # noqa: PTH110, since Path.exists raises on a long text
    if not is_path and _FILE_NAME.fullmatch(source):
        raise PolysemError(f"{source}: no such file or folder")
    if not source.strip():
        raise PolysemError("the text is empty")
    dictionaries = DictionaryNames(dictionary, merge)
    is_stored = is_path and (Path(source).is_file() or Path(source).is_dir())
    if (processes > 1 or count() > 1) and not is_stored:
        raise PolysemError("several processes need a file or a folder to read")
    if processes > 1 and not is_launched():
        values = {"word": word, "pos": pos, "output": output, "model": model, "wordnet": wordnet}
        values |= {"language": language, "text-column": text_column, "word-column": word_column}
        options = [f"--{name}={value}" for name, value in values.items() if value]
        options += [f"--dictionary={name}" for name in dictionary or []] + ["--merge"] * merge
        options += [f"--min-score={min_score}"] * (min_score is not None)
        command = ["disambiguate", *options, *["--json"] * as_json, str(Path(source).absolute())]
        launch([sys.executable, "-P", "-m", "polysem", *command], processes)
    from polysem.cli.bulk import BulkDisambiguation
    from polysem.io.tables import aliases_of

    aliases = aliases_of(text_column, word_column)
    job = BulkDisambiguation(
        model, wordnet, word, pos, as_json, output, language, dictionaries, min_score, aliases
    )
    if is_path:
        job.on_files(Path(source))
    else:
        job.on_text(source)
