"""`polysem change`."""

import sys
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import polysem
from polysem.cli.display import note, show_rows, show_table
from polysem.cli.options import (
    DictionaryNames,
    DictionaryOption,
    GroupsOption,
    JsonOption,
    LanguageOption,
    MergeOption,
    MetadataOption,
    ModelOption,
    OutputOption,
    ReportOption,
)


def change(
    source: Annotated[Path, Argument(metavar="INPUT", help="Anything that induce reads.")],
    by: Annotated[
        str, Option(metavar="COLUMN", help="What makes the groups: folder, file or a column.")
    ],
    words: Annotated[
        list[str] | None,
        Option("--words", "--word", metavar="W", help="A list with commas, or a file of words."),
    ] = None,
    output: OutputOption = None,
    report: ReportOption = None,
    groups: GroupsOption = None,
    dictionary: DictionaryOption = None,
    merge: MergeOption = False,
    metadata: MetadataOption = None,
    uses: Annotated[int, Option(min=2, help="To draw from each group, for each word.")] = 100,
    min_uses: Annotated[int, Option(min=2, help="That a score needs in every group.")] = 4,
    top: Annotated[int, Option(min=1, help="Words to pick, where none are named.")] = 100,
    fdr: Annotated[float, Option(help="The false discovery rate to allow.")] = 0.05,
    seed: Annotated[int, Option(min=0, help="Of the sample.")] = 0,
    as_json: JsonOption = False,
    language: LanguageOption = None,
    model: ModelOption = "default",
) -> None:
    """Rank words by how much their meaning differs between periods, authors or domains.

    One row a word, the most changed first. An interrupted run resumes.
    """
    from polysem.corpus.page import SUFFIXES as PAGES
    from polysem.io.output import SUFFIXES
    from polysem.io.places import check_place
    from polysem.io.word_lists import is_list_file, read_words

    lists = [Path(given) for given in words or [] if is_list_file(given)]
    dictionaries = DictionaryNames(dictionary, merge)
    inputs = [source, metadata, *dictionaries.paths(), *lists]
    check_place(output, SUFFIXES, inputs)
    check_place(report, PAGES, inputs)
    found = polysem.Changes(
        source,
        by,
        [word for given in words or [] for word in read_words(given)],
        groups=groups,
        dictionary=dictionaries.opened(),
        metadata=metadata,
        language=language,
        model=model,
        uses=uses,
        min_uses=min(min_uses, uses),
        top=top,
        fdr=fdr,
        seed=seed,
    )
    if output:
        found.write(output)
    elif sys.stdout.isatty() and not as_json:
        show_table(["word", "change", "shuffled", "q", "uses", "note"], map(_for_reading, found))
    else:
        show_rows(found.columns, found.rows, as_json, is_asked=as_json)
    if report:
        found.report(report)
    scored = [word for word in found if word.change is not None]
    for line in [f"model: {found.model}", *found.notes, f"groups: {', '.join(found.groups)}"]:
        note(line)
    if lacking := len(found) - len(scored):
        note(f"warning: {lacking} of the words have too few uses for a score")
    changed = sum(word.changed for word in scored)
    note(f"{changed} of {len(scored)} words changed, at a false discovery rate of {fdr:g}")


def _for_reading(word: "polysem.WordChange") -> dict[str, Any]:
    trends = [
        *(f"gained: {name}" for name in word.gained),
        *(f"lost: {name}" for name in word.lost),
    ]
    said = word.reason or ("; ".join(["changed", *trends]) if word.changed else "")
    return vars(word) | {"uses": " / ".join(map(str, word.uses.values())), "note": said}
