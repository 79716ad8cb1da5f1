"""`polysem change`."""

import sys
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import polysem
from polysem.cli.display import note, show_account, show_rows, show_table
from polysem.cli.options import (
    DateOrderOption,
    DictionaryNames,
    DictionaryOption,
    FigureFormatOption,
    FiguresOption,
    GrainOption,
    GroupsOption,
    JsonOption,
    LanguageOption,
    MergeOption,
    MetadataOption,
    ModelOption,
    OutputOption,
    ReportOption,
    SensesOption,
    TextColumnOption,
    WordColumnOption,
)
from polysem.core.account import Account
from polysem.core.errors import PolysemError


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
    senses: SensesOption = None,
    report: ReportOption = None,
    figures: FiguresOption = None,
    figure_format: FigureFormatOption = "svg",
    groups: GroupsOption = None,
    date_order: DateOrderOption = None,
    grain: GrainOption = "coarse",
    dictionary: DictionaryOption = None,
    merge: MergeOption = False,
    metadata: MetadataOption = None,
    uses: Annotated[int, Option(min=2, help="To draw from each group, for each word.")] = 100,
    min_uses: Annotated[int, Option(min=2, help="That a score needs in every group.")] = 4,
    top: Annotated[
        int | None,
        Option(min=1, help="Words to pick, if none are named: 100, or 3,000."),
    ] = None,
    discover: Annotated[
        bool, Option("--discover", help="Screen the words by a small sample, then study the best.")
    ] = False,
    screen: Annotated[
        int | None, Option(min=2, help="Uses from each group in that first sample: 40.")
    ] = None,
    candidates: Annotated[
        int | None, Option(min=1, help="Screened words to study in full: a quarter.")
    ] = None,
    fdr: Annotated[float, Option(help="The false discovery rate to allow.")] = 0.05,
    seed: Annotated[int, Option(min=0, help="Of the sample.")] = 0,
    as_json: JsonOption = False,
    language: LanguageOption = None,
    model: ModelOption = "default",
    text_column: TextColumnOption = None,
    word_column: WordColumnOption = None,
) -> None:
    """Rank words by how much their meaning differs between periods, authors or domains.

    One row a word, the most changed first. An interrupted run resumes.
    """
    places = [path.resolve() for path in (output, senses, report, figures) if path]
    if len({*places}) < len(places):
        raise PolysemError("-o, --senses, --report and --figures each need a place of their own")
    from polysem.io.concordance import check_input

    check_input(source)
    from polysem.change.ranking import SCREENED_OUT
    from polysem.corpus.page import SUFFIXES as PAGES
    from polysem.io.output import SUFFIXES
    from polysem.io.places import check_place
    from polysem.io.word_lists import is_list_file, read_words
    from polysem.report.figures import check_figures
    from polysem.text.languages import name_of

    lists = [Path(given) for given in words or [] if is_list_file(given)]
    dictionaries = DictionaryNames(dictionary, merge)
    inputs = [source, metadata, *dictionaries.paths(), *lists]
    check_place(output, SUFFIXES, inputs)
    check_place(senses, SUFFIXES, inputs)
    check_place(report, PAGES, inputs)
    check_figures(figures, figure_format)
    lists_account = Account()
    found = polysem.Changes(
        source,
        by,
        [word for given in words or [] for word in read_words(given, lists_account)],
        groups=groups,
        dictionary=dictionaries.opened(),
        metadata=metadata,
        language=language,
        model=model,
        uses=uses,
        min_uses=min(min_uses, uses, screen or uses),
        top=top,
        fdr=fdr,
        seed=seed,
        grain=grain,
        date_order=date_order,
        discover=discover,
        screen=screen,
        candidates=candidates,
        text_column=text_column,
        word_column=word_column,
    )
    found.account.add(lists_account.of("word list"))
    studied = [word for word in found if word.reason != SCREENED_OUT]
    if output:
        found.write(output)
    elif sys.stdout.isatty() and not as_json:
        show_table(["word", "change", "shuffled", "q", "uses", "note"], map(_for_reading, studied))
    else:
        show_rows(found.columns, found.records if as_json else found.rows, as_json, as_json)
    if senses:
        found.write_senses(senses)
    if report:
        found.report(report)
    if figures:
        found.figures(figures, figure_format)
    scored = [word for word in found if word.change is not None]
    note(f"model: {found.model}")
    note(f"language: {'; '.join(map(name_of, found.languages)) or 'none'}")
    for line in [*found.remarks, f"groups: {', '.join(found.groups)}"]:
        note(line)
    if not found.is_ordered:
        note("nothing dates the groups, so no sense is gained or lost: order them with --groups")
    show_account(found.account)
    changed = sum(word.changed for word in scored)
    note(f"{changed} of {len(scored)} words changed, at a false discovery rate of {fdr:g}")


def _for_reading(word: "polysem.WordChange") -> dict[str, Any]:
    trends = [f"{s.trend}: {s.name or s.sense}" for s in word.senses if s.trend]
    said = word.reason or ("; ".join(["changed", *trends]) if word.changed else "")
    return vars(word) | {"uses": " / ".join(map(str, word.uses.values())), "note": said}
