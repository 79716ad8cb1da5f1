"""`polysem serve`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from polysem.cli.options import (
    DictionaryNames,
    DictionaryOption,
    GrainOption,
    LanguageOption,
    MergeOption,
    MetadataOption,
    ModelOption,
)


def serve(
    source: Annotated[
        Path | None,
        Argument(metavar="[INPUT]", help="Anything that induce reads; else drop one on the page."),
    ] = None,
    word: Annotated[str | None, Option(help="The address that is printed opens this word.")] = None,
    port: Annotated[int, Option(min=0, max=65535, help="0 takes a free one.")] = 8000,
    host: Annotated[str, Option(help="Any but a loopback address needs --token.")] = "127.0.0.1",
    token: Annotated[
        str | None,
        Option(
            envvar="POLYSEM_TOKEN",
            help="A secret for every request; else the workbench gets a new one.",
        ),
    ] = None,
    store: Annotated[
        Path | None, Option(metavar="DIR", help="Where edits are saved; else in your data folder.")
    ] = None,
    dictionary: DictionaryOption = None,
    merge: MergeOption = False,
    metadata: MetadataOption = None,
    language: LanguageOption = None,
    model: ModelOption = "default",
    grain: GrainOption = "coarse",
) -> None:
    """Start the workbench for reading and correcting senses, and the HTTP API."""
    from polysem.server.running import Settings, run

    senses = DictionaryNames(dictionary, merge).opened()
    run(Settings(source, host, port, token, store, senses, metadata, language, model, grain, word))
