"""`polysem init` and `polysem export`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option


def init(
    folder: Annotated[Path, Argument(metavar="DIR")],
    preset: Annotated[
        str | None, Option(help="sample, quick, paper, large, or several joined by commas.")
    ] = None,
    studies: Annotated[bool, Option("--studies", help="Add the papers' experiments.")] = False,
) -> None:
    """Write a self-contained DVC project, ready for `dvc repro`."""
    from polysem.project.create import create_project

    create_project(folder, preset, studies)
    print(f"{folder} is ready: run `dvc repro` there")


def export(
    project: Annotated[Path, Argument(metavar="[PROJECT]")] = Path(),
    name: Annotated[str, Option(help="What --model will call it.")] = "default",
) -> None:
    """Copy a finished project's small trained parts into the package."""
    from polysem.project.export import export
    from polysem.senses.models import SHIPPED

    export(project, SHIPPED / name)
    print(f"exported to {SHIPPED / name}")
