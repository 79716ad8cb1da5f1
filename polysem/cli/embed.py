"""`polysem embed`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from polysem.cli.display import note
from polysem.cli.options import LanguageOption, ModelOption
from polysem.core.errors import PolysemError


def embed(
    output: Annotated[Path, Option("--output", "-o", help="The .npy or .parquet file to write.")],
    source: Annotated[
        Path | None, Argument(metavar="[INPUT]", help="Anything that induce reads.")
    ] = None,
    word: Annotated[str | None, Option(help="The word, unless the input names it.")] = None,
    dictionary: Annotated[
        str | None,
        Option(metavar="D", help="In place of INPUT: a table of definitions, or wordnet."),
    ] = None,
    language: LanguageOption = None,
    model: ModelOption = "default",
) -> None:
    """Write a sense vector for each use, or for each sense of a dictionary, in their order.

    Parquet gets the input's columns too, and the model's stamp. For .npy the stamp is OUT.json.
    """
    from polysem.io.places import check_place
    from polysem.io.vectors import SUFFIXES, stamp_of

    if (source is None) == (dictionary is None) or (dictionary and word):
        raise PolysemError("give an input of uses, with --word if need be, or --dictionary alone")
    inputs = [source, Path(dictionary) if dictionary else None]
    check_place(output, SUFFIXES, inputs)
    check_place(stamp_of(output), (), inputs)
    if source:
        from polysem.cli.study import Study

        Study(source, None, word, None, None, None, model, language).embed(output)
    else:
        _embed_dictionary(str(dictionary), model, output)


def _embed_dictionary(dictionary: str, model: str, output: Path) -> None:
    from polysem.dictionaries.definitions import COLUMNS, table_definitions, wordnet_definitions
    from polysem.io.vectors import write_vectors

    path = Path(dictionary)
    if not path.exists() and dictionary.lower() != "wordnet":
        raise PolysemError(f"{path}: no such file or folder")
    defined = table_definitions(path) if path.exists() and not path.is_dir() else None

    from polysem.senses.models import Model
    from polysem.senses.sense_space import embed_definitions
    from polysem.senses.space import Space

    space = Space(Model.find(model), path if path.is_dir() else None)
    rows, uses = zip(*(defined or wordnet_definitions(space.wordnet)), strict=True)
    note(f"model: {space.model.name}")
    found = embed_definitions(space, uses)
    write_vectors(output, COLUMNS, rows, found.vectors, found.stamp())
