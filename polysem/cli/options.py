"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Option

ModelOption = Annotated[str, Option("--model", help="default, fast, large, or a project's folder.")]
OutputOption = Annotated[
    Path | None, Option("--output", "-o", help="A file to write in place of standard output.")
]
WordNetOption = Annotated[
    Path | None,
    Option("--wordnet", envvar="POLYSEM_WORDNET", help="A folder of WordNet's database files."),
]
JsonOption = Annotated[bool, Option("--json", help="Print one JSON object a line.")]
LANGUAGE_HELP = "An ISO 639-1 code, such as de; else a language column's, or detected."
LanguageOption = Annotated[str | None, Option("--language", metavar="CODE", help=LANGUAGE_HELP)]
