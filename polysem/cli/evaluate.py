"""`polysem evaluate`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import polysem
from polysem.cli.display import note, show_account, show_rows, show_table
from polysem.cli.options import (
    DictionaryNames,
    DictionaryOption,
    LanguageOption,
    MergeOption,
    ModelOption,
    ReportOption,
    TextColumnOption,
    WordColumnOption,
)
from polysem.core.account import counted

MOST_SHOWN = 10  # suspect rows
WORD_COLUMNS = ["word", "uses", "accuracy", "macro-F1", "commonest", "confusions"]


def evaluate(
    source: Annotated[
        Path, Argument(metavar="LABELLED", help="A table with the columns word, text and label.")
    ],
    dictionary: DictionaryOption = None,
    merge: MergeOption = False,
    output: Annotated[
        Path | None,
        Option("--output", "-o", help="A table of each row's answer, or .json for the figures."),
    ] = None,
    report: ReportOption = None,
    as_json: Annotated[bool, Option("--json", help="Print the figures as a JSON object.")] = False,
    language: LanguageOption = None,
    model: ModelOption = "default",
    text_column: TextColumnOption = None,
    word_column: WordColumnOption = None,
) -> None:
    """Measure how right the senses are on your own labels.

    With --dictionary, it scores that dictionary. Without, it scores the labels as examples, by
    cross-validation that keeps a source's uses together.
    """
    from polysem.corpus.page import SUFFIXES as PAGES
    from polysem.io.output import SUFFIXES
    from polysem.io.places import check_place
    from polysem.text.languages import name_of

    dictionaries = DictionaryNames(dictionary, merge)
    check_place(output, SUFFIXES, inputs := [source, *dictionaries.paths()])
    check_place(report, PAGES, inputs)
    found = polysem.Evaluation(
        source,
        dictionaries.opened(),
        language=language,
        model=model,
        text_column=text_column,
        word_column=word_column,
    )
    if output:
        found.write(output)
    if report:
        found.report(report)
    if as_json:
        show_rows([], [found.record], as_json, as_json)
    else:
        _show(found)
    note(f"model: {found.model}")
    note(f"language: {'; '.join(map(name_of, found.languages))}")
    show_account(found.account)


def _show(found: "polysem.Evaluation") -> None:
    print(*_summary(found), sep="\n", end="\n\n")
    show_table(WORD_COLUMNS, map(_word_row, found.words))
    print()
    show_table(["min_score", "left", "right"], map(vars, found.total.cutoffs))
    if found.suspects:
        print(f"\n{counted(len(found.suspects), 'row')} may be mislabelled, the likeliest first:")
        columns = ["row", "word", "label", "answer", "score", "text"]
        show_table(columns, map(vars, found.suspects[:MOST_SHOWN]))


def _summary(found: "polysem.Evaluation") -> Iterator[str]:
    total = found.total
    way = f"with {found.dictionary}" if found.dictionary else "by cross-validation"
    yield f"{counted(total.uses, 'use')} of {counted(len(found.words), 'word')}, {way}"
    yield f"accuracy: {total.accuracy}; commonest sense: {total.commonest_accuracy:.1%}"
    yield f"macro-F1: {total.macro_f1}; commonest sense: {total.commonest_macro_f1:.1%}"
    points = ", ".join(f"{size}: {accuracy:.1%}" for size, accuracy in total.curve.items())
    yield f"accuracy by examples {'added to' if found.dictionary else 'of'} a sense: {points}"
    cause = "these rows as examples add" if found.dictionary else "their second half adds"
    gain = f"; {cause} {total.gain}" if total.gain else ""
    yield f"would more examples help: {total.more_examples_help}{gain}"


def _word_row(word: "polysem.Scores") -> dict[str, Any]:
    pairs = (f"{x.label} as {x.answer or 'no answer'}: {x.count}" for x in word.confusions)
    shares = word.accuracy.value, word.macro_f1.value, word.commonest_accuracy
    cells = word.word, word.uses, *(f"{share:.1%}" for share in shares), "; ".join(pairs)
    return dict(zip(WORD_COLUMNS, cells, strict=True))
