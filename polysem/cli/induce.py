"""`polysem induce`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from polysem.cli.display import note, show_table
from polysem.cli.options import ModelOption, OutputOption


def induce(
    source: Annotated[Path, Argument(metavar="INPUT", help="A table: TSV, CSV, XLSX or JSONL.")],
    output: OutputOption = None,
    word: Annotated[str | None, Option(help="The word, for a table without a word column.")] = None,
    clusters: Annotated[int | None, Option(min=1, help="Senses per word; else chosen.")] = None,
    method: Annotated[str | None, Option(help="How context words are weighted.")] = None,
    model: ModelOption = "default",
) -> None:
    """Cluster the contexts of Russian words by sense.

    The table needs a context column, and a word column or --word. It comes back with
    predict_sense_id filled in, in the format of the output's extension.
    """
    from polysem.formats.output import check_output, write_delimited, write_jsonl, write_table
    from polysem.formats.tables import read_table
    from polysem.induction.context_table import ContextTable

    check_output(output)
    table = read_table(source)
    contexts = ContextTable(table, word)

    from polysem import Inducer

    inducer = Inducer(model)
    note(f"model: {inducer.model}")
    contexts.fill(inducer, clusters, method)
    if output:
        write_table(output, contexts.columns, contexts.rows, contexts.csv_delimiter())
    elif sys.stdout.isatty():
        show_table(contexts.columns, contexts.rows)
    elif source.suffix.lower() in (".jsonl", ".ndjson"):
        write_jsonl(sys.stdout, contexts.rows)
    else:
        write_delimited(sys.stdout, contexts.columns, contexts.rows, "\t")
    for line in contexts.summary():
        note(line)
