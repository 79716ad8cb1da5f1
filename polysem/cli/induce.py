"""`polysem induce` and `polysem inventory`."""

from collections import Counter
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from polysem.cli.display import note
from polysem.cli.options import LanguageOption, ModelOption, OutputOption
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
    report: Annotated[Path | None, Option(metavar="PAGE", help="An HTML page to write.")] = None,
    metadata: Annotated[Path | None, Option(help="A table with a row for each text file.")] = None,
    inventory: Annotated[Path | None, Option(help="Apply these senses; do not cluster.")] = None,
    model: ModelOption = "default",
    keep_labels: Annotated[
        bool, Option("--keep-labels", help="Hold the table's numbered senses too, like its names.")
    ] = False,
    language: LanguageOption = None,
) -> None:
    """Group the uses of a word by sense, in any language.

    Reads a table (TSV, CSV, XLSX, JSONL) with a context column, a concordancer's export, or a
    folder of texts (TXT, DOCX, EPUB, FB2, HTML, TEI), also packed. A table comes back with
    predict_sense_id filled in, in the format of the output's extension. Names that you have typed
    there stay, and guide the other rows.
    """
    if inventory and (clusters or method):
        raise PolysemError("an inventory has its own senses: leave out --clusters and --method")
    from polysem.cli.study import Study

    study = Study(source, output, word, by, report, metadata, model, language)
    study.run(clusters, method, inventory, keep_labels)


def inventory(
    sources: Annotated[
        list[Path], Argument(metavar="TABLE...", help="Corrected tables, or inventories to extend.")
    ],
    output: Annotated[Path, Option("--output", "-o", help="The .json file to write.")],
    word: Annotated[str | None, Option(help="The word, unless the table names it.")] = None,
    language: LanguageOption = None,
) -> None:
    """Save the senses in predict_sense_id, as you have corrected them, for `induce --inventory`.

    Where two inputs have the same context, the later one wins.
    """
    from polysem.corpus.context_table import ContextTable
    from polysem.corpus.inventory import Inventory
    from polysem.io.packed import unzipped
    from polysem.io.places import check_place
    from polysem.io.tables import read_table
    from polysem.text.languages import given_code
    from polysem.text.morphology import Morphology

    def forms(code: str) -> Morphology:
        from polysem.induction.engine import Engine

        return Engine("default").space.morphology(code)

    def loss(replaced: Path) -> str | None:
        is_inventory = replaced.suffix.lower() == ".json"
        return Inventory.load(replaced).loss_by(saved) if is_inventory else "what it holds"

    saved, code = Inventory(), given_code(language)
    for source in sources:
        if source.suffix.lower() == ".json":
            words = Inventory.load(source).words
        else:
            words = ContextTable(read_table(unzipped(source)), word, code, forms).examples()
        for name, examples in words.items():
            saved.update(name, examples)
    check_place(output, [".json"], sources, loss)
    saved.save(output)
    for name, examples in saved.words.items():
        sizes = Counter(example.sense for example in examples).most_common()
        note(f"{name}: {', '.join(f'{sense} ({size})' for sense, size in sizes)}")
