"""Options that several commands share."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from typer import Option

import polysem
from polysem.core.errors import PolysemError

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
    list[str] | None,
    Option(
        "--dictionary",
        metavar="D",
        help="A table of senses, an inventory, wiktextract's JSONL, a wordnet file or wn lexicon. "
        "Of several, a word takes the first that has it.",
    ),
]
MergeOption = Annotated[
    bool, Option("--merge", help="Join a word's senses from all the dictionaries.")
]
GroupsOption = Annotated[
    str | None,
    Option(
        "--groups", metavar="A,B,...", help="The groups in order, or the years at which to cut."
    ),
]
DateOrderOption = Annotated[
    str | None,
    Option(
        "--date-order", metavar="day|month", help="Which comes first in a date like 03/02/2020."
    ),
]
SensesOption = Annotated[
    Path | None, Option("--senses", metavar="OUT", help="A table to write, a row for each sense.")
]
FiguresOption = Annotated[
    Path | None, Option("--figures", metavar="FOLDER", help="Where to save the report's figures.")
]
FigureFormatOption = Annotated[
    str, Option("--figure-format", metavar="svg|png", help="The format of --figures.")
]
GrainOption = Annotated[
    str, Option("--grain", help="coarse parts clearly different meanings; fine, related ones too.")
]
MetadataOption = Annotated[
    Path | None, Option("--metadata", help="A table with a row for each text file.")
]
TextColumnOption = Annotated[
    str | None, Option("--text-column", metavar="NAME", help="The table's column of contexts.")
]
WordColumnOption = Annotated[
    str | None, Option("--word-column", metavar="NAME", help="The table's column of words.")
]
ReportOption = Annotated[Path | None, Option("--report", metavar="PAGE", help="A page to write.")]
LANGUAGE_HELP = "An ISO 639-1 code, such as de; else a language column's, or detected."
LanguageOption = Annotated[str | None, Option("--language", metavar="CODE", help=LANGUAGE_HELP)]


def check_json_output(as_json: bool, output: Path | None) -> None:
    if as_json and output:
        from polysem.io.tables import JSON_SUFFIXES

        if output.suffix.lower() not in JSON_SUFFIXES:
            raise PolysemError(
                f"--json writes JSON, but {output.name} is a table: end it in .jsonl"
            )


@dataclass(frozen=True)
class DictionaryNames:
    """What `--dictionary` and `--merge` say. Nothing is read until it is opened."""

    names: list[str] | None = None
    merge: bool = False

    def __post_init__(self) -> None:
        if self.merge and len(self.names or []) < 2:
            raise PolysemError("--merge joins dictionaries: give --dictionary twice or more")

    def paths(self) -> list[Path]:
        return [Path(name) for name in self.names or []]

    def opened(self) -> "str | polysem.Dictionary | None":
        if not self.names:
            return None
        return polysem.Dictionaries(self.names, self.merge) if self.names[1:] else self.names[0]
