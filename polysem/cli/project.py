"""`polysem init` and `polysem export`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option


def init(
    folder: Annotated[Path, Argument(metavar="DIR")],
    preset: Annotated[
        str | None, Option(help="sample, quick, paper, large, or several joined by commas.")
    ] = None,
    shipped: Annotated[
        bool, Option("--shipped", help="Add the pipeline of the model that ships.")
    ] = False,
    studies: Annotated[
        bool, Option("--studies", help="Add that one, and the ablations and other studies.")
    ] = False,
) -> None:
    """Write a self-contained DVC project, ready for `dvc repro`, or add a pipeline to one."""
    from polysem.project.create import create_project

    create_project(folder, preset, studies, shipped)
    last = " studies/dvc.yaml" if studies else " shipped/dvc.yaml" if shipped else ""
    print(f"{folder} is ready: run `dvc repro{last}` there")


def export(
    project: Annotated[Path, Argument(metavar="[PROJECT]")] = Path(),
    name: Annotated[str, Option(help="What --model will call it.")] = "default",
) -> None:
    """Copy a finished project's small trained parts into the package."""
    from polysem.model.loading import SHIPPED
    from polysem.project.export import export

    export(project, SHIPPED / name)
    print(f"exported to {SHIPPED / name}")
