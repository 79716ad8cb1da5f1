"""`polysem induce` and `polysem inventory`."""

from collections import Counter
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import polysem
from polysem.cli.display import note, show_account, show_rows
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
    check_json_output,
)
from polysem.core.account import Account
from polysem.core.errors import PolysemError


def induce(
    source: Annotated[
        Path,
        Argument(metavar="INPUT", help="A table of contexts, a concordance, or texts to search."),
    ],
    output: OutputOption = None,
    word: Annotated[str | None, Option(help="The word, unless the input names it.")] = None,
    clusters: Annotated[int | None, Option(min=1, help="Senses per word; else chosen.")] = None,
    method: Annotated[str | None, Option(help="How a context becomes a vector.")] = None,
    by: Annotated[
        str | None, Option(metavar="COLUMN", help="Compare shares by folder, file or a column.")
    ] = None,
    report: ReportOption = None,
    metadata: MetadataOption = None,
    inventory: Annotated[Path | None, Option(help="Apply these senses; do not cluster.")] = None,
    model: ModelOption = "default",
    keep_labels: Annotated[
        bool, Option("--keep-labels", help="Hold every label, also those that polysem gave.")
    ] = False,
    language: LanguageOption = None,
    dictionary: DictionaryOption = None,
    merge: MergeOption = False,
    groups: GroupsOption = None,
    grain: GrainOption = "coarse",
    date_order: DateOrderOption = None,
    senses: SensesOption = None,
    figures: FiguresOption = None,
    figure_format: FigureFormatOption = "svg",
    as_json: JsonOption = False,
    text_column: TextColumnOption = None,
    word_column: WordColumnOption = None,
) -> None:
    """Group the uses of a word by sense, in any language.

    Reads a table (TSV, CSV, XLSX, JSON) with a context column, a concordancer's export, or a
    folder of texts (TXT, DOCX, EPUB, FB2, HTML, TEI), also packed. A table comes back with
    predict_sense_id filled in, in the format of the output's extension. Labels that you have set
    there stay, and guide the other rows. With --dictionary the uses go to its senses, and those
    that fit none are clustered into candidates for new ones.
    """
    if inventory and (clusters or method):
        raise PolysemError("an inventory has its own senses: leave out --clusters and --method")
    if inventory and dictionary:
        raise PolysemError("give --inventory or --dictionary, not both")
    if groups and not by:
        raise PolysemError("--groups needs --by, which names their column")
    check_json_output(as_json, output)
    places = [path.resolve() for path in (output, senses, report, figures) if path]
    if len({*places}) < len(places):
        raise PolysemError("-o, --senses, --report and --figures each need a place of their own")
    from polysem.io.concordance import check_input

    check_input(source)
    from polysem.corpus.page import SUFFIXES as PAGES
    from polysem.io.output import SUFFIXES
    from polysem.io.places import check_place
    from polysem.io.tables import JSON_SUFFIXES
    from polysem.report.figures import check_figures

    dictionaries = DictionaryNames(dictionary, merge)
    inputs = [metadata, inventory, *dictionaries.paths()]
    check_place(output, SUFFIXES, [source if source.is_dir() else None, *inputs])
    check_place(report, PAGES, [source, *inputs])
    check_place(senses, SUFFIXES, [source, *inputs])
    check_figures(figures, figure_format)
    listed = polysem.Inventory.load(inventory) if inventory else dictionaries.opened()
    options: dict[str, Any] = {"metadata": metadata, "language": language, "model": model}
    options |= {"text_column": text_column, "word_column": word_column}
    study = polysem.Study(source, word, dictionary=listed, date_order=date_order, **options)
    if output:
        study.check_output(output)
    if by:
        study.groups(by, groups)
    note(f"model: {study.model}")
    study.induce(clusters, method, keep_labels, new_senses=not inventory, grain=grain)
    if output:
        study.write(output)
    else:
        is_json = as_json or source.suffix.lower() in JSON_SUFFIXES
        show_rows(study.columns, study.rows, is_json, is_asked=as_json)
    if senses:
        study.write_senses(senses, by, groups)
    if report:
        study.report(report, by, groups)
    if figures:
        study.figures(figures, by, groups, figure_format)
    for line in study.summary(by, groups):
        note(line)


def inventory(
    sources: Annotated[
        list[Path], Argument(metavar="TABLE...", help="Corrected tables, or inventories to extend.")
    ],
    output: Annotated[Path, Option("--output", "-o", help="The .json file to write.")],
    word: Annotated[str | None, Option(help="The word, unless the table names it.")] = None,
    keep_labels: Annotated[
        bool, Option("--keep-labels", help="Take all of the model's labels too.")
    ] = False,
    language: LanguageOption = None,
    text_column: TextColumnOption = None,
    word_column: WordColumnOption = None,
) -> None:
    """Save the senses in predict_sense_id, as you have corrected them, for `induce --inventory`.

    Where two inputs have the same context, the later one wins.
    """
    from polysem.io.concordance import check_input
    from polysem.io.packed import unzipped
    from polysem.io.places import check_place
    from polysem.io.tables import is_table, read_table

    def loss(replaced: Path) -> str | None:
        is_inventory = replaced.suffix.lower() == ".json"
        return polysem.Inventory.load(replaced).loss_by(saved) if is_inventory else "what it holds"

    saved, account = polysem.Inventory(), Account()
    for source in sources:
        if source.suffix.lower() == ".json" and not (source.is_file() and is_table(source)):
            words = polysem.Inventory.load(source).words
            account.read["example"] += sum(map(len, words.values()))
        else:
            check_input(source)
            read_table(unzipped(source)).required("predicted")
            study = polysem.Study(
                source, word, language=language, text_column=text_column, word_column=word_column
            )
            words = study.inventory(keep_labels).words
            account.add(study.account)
        for name, examples in words.items():
            saved.update(name, examples)
    check_place(output, [".json"], sources, loss)
    saved.save(output)
    for name, examples in saved.words.items():
        sizes = Counter(example.sense for example in examples).most_common()
        note(f"{name}: {', '.join(f'{sense} ({size})' for sense, size in sizes)}")
    show_account(account)
