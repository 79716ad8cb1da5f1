"""`polysem embed`."""

from collections import Counter
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import polysem
from polysem.cli.display import note, show_account
from polysem.cli.options import LanguageOption, ModelOption, TextColumnOption, WordColumnOption
from polysem.core.account import Account
from polysem.core.errors import PolysemError


def embed(
    output: Annotated[Path, Option("--output", "-o", help="The .npy or .parquet file to write.")],
    source: Annotated[
        Path | None, Argument(metavar="[INPUT]", help="Anything that induce reads.")
    ] = None,
    word: Annotated[str | None, Option(help="The word, unless the input names it.")] = None,
    dictionary: Annotated[
        list[str] | None,
        Option(metavar="D", help="In place of INPUT: any dictionary, or wordnet."),
    ] = None,
    language: LanguageOption = None,
    model: ModelOption = "default",
    text_column: TextColumnOption = None,
    word_column: WordColumnOption = None,
) -> None:
    """Write a sense vector for each use, or for each sense of a dictionary, in their order.

    Parquet gets the input's columns too, and the model's stamp. For .npy the stamp is OUT.json.
    """
    from polysem.io.concordance import check_input
    from polysem.io.places import check_place
    from polysem.io.vectors import SUFFIXES, stamp_of

    if (source is None) == (dictionary is None) or (dictionary and word):
        raise PolysemError("give an input of uses, with --word if need be, or --dictionary alone")
    if dictionary and dictionary[1:]:
        raise PolysemError("embed takes one dictionary: run it once for each")
    inputs = [source, *map(Path, dictionary or [])]
    check_place(output, SUFFIXES, inputs)
    check_place(stamp_of(output), (), inputs)
    if source:
        check_input(source)
        study = polysem.Study(
            source,
            word,
            language=language,
            model=model,
            text_column=text_column,
            word_column=word_column,
        )
        _embed_uses(study, output)
    elif dictionary:
        _embed_dictionary(dictionary[0], model, output)


def _embed_uses(study: "polysem.Study", output: Path) -> None:
    from polysem.io.vectors import write_vectors

    found = study.embed()
    write_vectors(output, study.columns, study.rows, found.vectors, found.stamp())
    for line in [f"model: {found.model}", *study.summary()]:
        note(line)
    if study.account.used("row") < study.account.read["row"]:
        note("the vectors of the rows that are left out are NaN")


def _embed_dictionary(dictionary: str, model: str, output: Path) -> None:
    """English WordNet gives a row for each synset, and any other dictionary for each sense."""
    from polysem.dictionaries.several import is_english_wordnet
    from polysem.dictionaries.wordnets import english_sense
    from polysem.io.vectors import write_vectors
    from polysem.model.sense_space import model_of

    path, is_english = Path(dictionary), is_english_wordnet(dictionary)
    listed = None if is_english else polysem.Dictionary(dictionary)
    senses = [] if listed is None else list(listed)
    space = polysem.SenseSpace(model, path if is_english and path.exists() else None)
    if is_english:
        wordnet = model_of(space).wordnet
        words = (wordnet.gloss_use(name).form for name in wordnet.synsets)
        senses = [
            english_sense(wordnet, w, s, s) for w, s in zip(words, wordnet.synsets, strict=True)
        ]
    note(f"model: {space.model}")
    found = space.embed_senses(senses)
    rows = [{"word": s.word, "sense": s.id, "definition": s.definition} for s in senses]
    write_vectors(output, ["word", "sense", "definition"], rows, found.vectors, found.stamp())
    show_account(Account(Counter(sense=len(senses))) if listed is None else listed.account)
