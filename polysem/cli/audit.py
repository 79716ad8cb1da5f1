"""`polysem audit`."""

import sys
from collections import Counter
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import polysem
from polysem.cli.display import note, show_account, show_rows, show_table
from polysem.cli.options import (
    DictionaryNames,
    DictionaryOption,
    GrainOption,
    JsonOption,
    LanguageOption,
    MergeOption,
    MetadataOption,
    ModelOption,
    OutputOption,
    ReportOption,
    TextColumnOption,
    WordColumnOption,
    check_json_output,
)
from polysem.core.account import Account
from polysem.core.errors import PolysemError


def audit(
    source: Annotated[Path, Argument(metavar="TEXTS", help="Anything that induce reads.")],
    dictionary: DictionaryOption = None,
    merge: MergeOption = False,
    words: Annotated[
        list[str] | None,
        Option("--words", "--word", metavar="W", help="Only these: a list with commas, or a file."),
    ] = None,
    output: OutputOption = None,
    report: ReportOption = None,
    as_json: JsonOption = False,
    uses: Annotated[int, Option(min=1, help="To draw for each entry.")] = 40,
    min_uses: Annotated[int, Option(min=1, help="That an entry needs to be judged.")] = 4,
    missing: Annotated[int, Option(min=0, help="Frequent words without an entry, to list.")] = 20,
    seed: Annotated[int, Option(min=0, help="Of the sample.")] = 0,
    grain: GrainOption = "coarse",
    metadata: MetadataOption = None,
    language: LanguageOption = None,
    model: ModelOption = "default",
    text_column: TextColumnOption = None,
    word_column: WordColumnOption = None,
) -> None:
    """Rank a dictionary's entries by how much they need revision, against your texts.

    One row an entry, the neediest first: uses that no sense fits, senses without a clear use, and
    then frequent words without an entry. An interrupted run resumes.
    """
    if output and report and output.resolve() == report.resolve():
        raise PolysemError("-o and --report each need a place of their own")
    from polysem.io.concordance import check_input

    check_input(source)
    from polysem.corpus.page import SUFFIXES as PAGES
    from polysem.io.output import SUFFIXES
    from polysem.io.places import check_place
    from polysem.io.word_lists import is_list_file, read_words

    check_json_output(as_json, output)
    lists = [Path(given) for given in words or [] if is_list_file(given)]
    dictionaries, lists_account = DictionaryNames(dictionary, merge), Account()
    inputs = [source, metadata, *dictionaries.paths(), *lists]
    check_place(output, SUFFIXES, inputs)
    check_place(report, PAGES, inputs)
    if (listed := dictionaries.opened()) is None:
        raise PolysemError("name the dictionary to audit with --dictionary")
    found = polysem.Audit(
        source,
        listed,
        [word for given in words or [] for word in read_words(given, lists_account)],
        metadata=metadata,
        language=language,
        model=model,
        uses=uses,
        min_uses=min_uses,
        missing=missing,
        seed=seed,
        grain=grain,
        text_column=text_column,
        word_column=word_column,
    )
    found.account.add(lists_account.of("word list"))
    if output:
        found.write(output)
    elif sys.stdout.isatty() and not as_json:
        shown = (_for_reading(entry) for entry in found if entry.uses)
        show_table(["word", "need", "uses", "unlisted", "note"], shown)
    else:
        show_rows(found.columns, found.records if as_json else found.rows, as_json, as_json)
    if report:
        found.report(report)
    note(f"model: {found.model}")
    show_account(found.account)
    note(found.summary())
    if command := found.entries[0].workbench:
        note(f"to open the first: {command}")


def _for_reading(entry: "polysem.EntryAudit") -> dict[str, Any]:
    kinds = Counter(finding.kind for finding in entry.findings)
    said = "; ".join(f"{kind}: {count}" for kind, count in kinds.items())
    return vars(entry) | {"note": entry.reason or said}
