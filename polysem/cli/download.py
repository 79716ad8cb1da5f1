"""`polysem download`."""

from typing import Annotated

from typer import Option

from polysem.cli.options import ModelOption


def download(
    model: ModelOption = "default",
    language: Annotated[
        list[str] | None,
        Option(metavar="CODE", help="Only for this language; may be repeated. Else for all."),
    ] = None,
    definitions: Annotated[
        bool, Option("--definitions", help="Also the encoder for definitions other than WordNet's.")
    ] = False,
) -> None:
    """Fetch all that a model needs, so that it works offline, and say where each part is."""
    from polysem.text.languages import code_of

    codes = list(map(code_of, language or []))

    from polysem.model.loading import load_model
    from polysem.model.needs import fetch_needs

    for name, place in fetch_needs(load_model(model), codes, definitions or not codes):
        print(f"{name}\t{place}")
