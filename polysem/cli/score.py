"""`polysem score`."""

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from polysem.cli.display import show_account
from polysem.core.account import Account
from polysem.core.errors import PolysemError

app = typer.Typer(help="The official metrics for anyone's predictions; the overall figure is last.")

Gold = Annotated[Path, typer.Argument(metavar="GOLD")]
Predicted = Annotated[Path, typer.Argument(metavar="PRED")]


@app.command()
def wsi(
    file: Annotated[Path, typer.Argument(metavar="FILE")],
    gold: Annotated[Path | None, typer.Option(help="Take the labels from here, by id.")] = None,
) -> None:
    """RUSSE's ARI, for a table with word, gold_sense_id and predict_sense_id."""
    from polysem.corpus.context_table import labelled_ari, word_of
    from polysem.datasets.ari import weighted_ari
    from polysem.io.tables import NumberedRow, Table, cell, read_table

    table = read_table(file)
    labelled = read_table(gold) if gold else table
    predicted, label, rows = (
        table.required("predicted"),
        labelled.required("gold"),
        list(labelled.rows),
    )
    account = Account()
    account.add(labelled.account)
    if gold:
        has_words = table.column("word") and labelled.column("word")

        def by_id(
            source: Table, source_rows: Iterable[NumberedRow]
        ) -> dict[tuple[str, str], NumberedRow]:
            """Ids may start again for each word."""
            name, word = source.required("id"), has_words and source.column("word")
            found: dict[tuple[str, str], NumberedRow] = {}
            for row in source_rows:
                key = word_of(row, word), cell(row, name).strip()
                if (first := found.setdefault(key, row)) is not row:
                    raise PolysemError(
                        f"{source.path}: rows {first.number} and {row.number} have the same id; "
                        "give each its own, or both tables a word column"
                    )
            return found

        answers = by_id(table, table.rows)
        labels = by_id(labelled, rows)
        unknown = [row.number for key, row in answers.items() if key not in labels]
        table.account.leave_out("row", f"an id that {gold.name} lacks", unknown)
        account.add(table.account.of("prediction"))
        for key, row in labels.items():
            row[predicted] = answers[key].get(predicted) if key in answers else None
    judged = [row for row in rows if cell(row, label).strip()]
    if not judged:
        raise PolysemError(f"{labelled.path} has no gold labels in {label}")
    if unanswered := sum(not cell(row, predicted).strip() for row in judged):
        raise PolysemError(
            f"{file} has no prediction for {unanswered} of {len(judged)} labelled rows"
        )
    account.leave_out(
        "row", "no gold label", (r.number for r in rows if not cell(r, label).strip())
    )
    scores = labelled_ari(judged, labelled.column("word"), label, predicted)
    show_account(account)
    print("word\tcontexts\tARI")
    for word, (score, size) in scores.items():
        print(f"{word}\t{size}\t{score:.6f}")
    print(f"overall\t{len(judged)}\t{weighted_ari(scores):.6f}")


@app.command()
def wsd(gold: Gold, predicted: Predicted) -> None:
    """Precision, recall and F1 in percent, for two key files."""
    from polysem.datasets.keys import read_keys
    from polysem.datasets.scoring import precision_recall_f1

    labels, answers = read_keys(gold), read_keys(predicted)
    if not labels.keys() & answers.keys():
        raise PolysemError(f"{predicted} and {gold} have no instance id in common")
    account = Account(Counter(label=len(labels), answer=len(answers)))
    account.leave_out(
        "answer", f"an id that {gold.name} lacks", [x for x in answers if x not in labels]
    )
    show_account(account)
    for name, figure in zip(("P", "R", "F1"), precision_recall_f1(labels, answers), strict=True):
        print(f"{name}\t{figure:.1f}")


@app.command()
def wic(gold: Gold, predicted: Predicted) -> None:
    """Accuracy in percent, for T or F lines or MCL-WiC's JSON."""
    from polysem.datasets.scoring import accuracy
    from polysem.datasets.wic import paired_labels, read_labels

    labels, answers = paired_labels(gold, predicted)
    figure, account = accuracy(labels, answers), Account(Counter(label=len(labels)))
    account.read["answer"] = given = len(read_labels(predicted))
    account.leave_out("answer", f"an id that {gold.name} lacks", count=given - len(answers))
    show_account(account)
    print(f"accuracy\t{figure:.1f}")


@app.command()
def change(
    gold: Gold,
    predicted: Predicted,
    column: Annotated[str | None, typer.Option(help="The column of GOLD with the scores.")] = None,
) -> None:
    """Spearman's correlation, for two tables of words and their scores."""
    from polysem.datasets.scoring import spearman
    from polysem.io.word_lists import read_scores

    def plain(path: Path, columns: list[str], account: Account) -> dict[str, float]:
        """Without DWUG's part of speech, unless that tells two words apart."""
        scores = read_scores(path, columns, account)
        account.read["word"] = len(scores)
        account.leave_out("word", "no score", (word for word in scores if scores[word] is None))
        names = {word: re.sub("_(nn|vb)$", "", word).replace("ё", "е") for word in scores}
        names = names if len({*names.values()}) == len(names) else {word: word for word in scores}
        return {names[word]: score for word, score in scores.items() if score is not None}

    names = ["change", "change_graded", "score", "gold"]
    account, given = Account(), Account()
    labels = plain(gold, [column] if column else names, account)
    answers = plain(predicted, names, given)
    correlation, words = spearman(labels, answers), len(labels.keys() & answers.keys())
    account.leave_out("word", f"no score in {predicted.name}", sorted({*labels} - {*answers}))
    given.leave_out("word", f"no score in {gold.name}", sorted({*answers} - {*labels}))
    account.add(given.of("predicted"))
    show_account(account)
    print(f"words\t{words}\nspearman\t{correlation:.3f}")
