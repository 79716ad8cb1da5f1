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
DictionaryOption = Annotated[
    str | None,
    Option(
        "--dictionary",
        metavar="D",
        help="A table of senses, an inventory, wiktextract's JSONL, a wordnet file or wn lexicon.",
    ),
]
GroupsOption = Annotated[
    str | None,
    Option(
        "--groups", metavar="A,B,...", help="The groups in order, or the years at which to cut."
    ),
]
MetadataOption = Annotated[
    Path | None, Option("--metadata", help="A table with a row for each text file.")
]
ReportOption = Annotated[Path | None, Option("--report", metavar="PAGE", help="A page to write.")]
LANGUAGE_HELP = "An ISO 639-1 code, such as de; else a language column's, or detected."
LanguageOption = Annotated[str | None, Option("--language", metavar="CODE", help=LANGUAGE_HELP)]
