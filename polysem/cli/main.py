"""The entry point. Commands import the library only when they run, so that `--help` is quick."""

import io
import os
import sys
import warnings
from typing import Annotated, Any

import typer

from polysem.cli import (
    audit,
    cache,
    change,
    compare,
    disambiguate,
    download,
    embed,
    evaluate,
    induce,
    project,
    score,
    serve,
)
from polysem.core.collector import collect_seldom
from polysem.core.errors import PolysemError, PolysemWarning, not_installed

app = typer.Typer(
    help="Word senses: name them, find them, compare them, and see them change.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _show_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        print(f"polysem {version('polysem')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    pass


for command in (
    disambiguate.disambiguate,
    induce.induce,
    induce.inventory,
    compare.compare,
    change.change,
    audit.audit,
    embed.embed,
    evaluate.evaluate,
    serve.serve,
    download.download,
    project.init,
    project.export,
):
    app.command()(command)
app.add_typer(score.app, name="score")
app.add_typer(cache.app, name="cache")


def main(arguments: list[str] | None = None) -> int:
    """Every failure is one line on standard error. `POLYSEM_DEBUG=1` shows its traceback."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    if arguments is None:
        arguments = sys.argv[1:]
        collect_seldom()
    try:
        with warnings.catch_warnings():
            warnings.showwarning = _show_warning
            status = app(arguments or ["--help"], prog_name="polysem", standalone_mode=False)
        sys.stdout.flush()
        return int(status or 0)
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except Exception as error:
        if os.environ.get("POLYSEM_DEBUG"):
            raise
        print("error:", " ".join(_cause(error).split()), file=sys.stderr)
        return getattr(error, "exit_code", 1)


def _cause(error: Exception) -> str:
    if hasattr(error, "format_message"):  # a mistake on the command line
        return f"{error.format_message()} See --help."
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    if isinstance(error, ModuleNotFoundError):
        return not_installed(str(error.name))
    if isinstance(error, PolysemError | OSError):
        return str(error)
    return f"unexpected {type(error).__name__}: {error} (POLYSEM_DEBUG=1 shows where)"


def _show_warning(message: Any, category: type[Warning], *_: Any, **__: Any) -> None:
    if issubclass(category, PolysemWarning):
        print(f"warning: {message}", file=sys.stderr)
