"""`polysem cache`."""

import time
from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option, Typer

from polysem.core.errors import PolysemError

app = Typer(rich_markup_mode=None)


@app.callback(invoke_without_command=True)
def show(context: Context) -> None:
    """Show what the cache holds, or prune it."""
    from polysem.core import cache

    if context.invoked_subcommand:
        return
    print(cache.root())
    for kind, meaning in cache.KINDS.items():
        print(f"  {kind:<13}{_summary(cache.files(kind)):>24}  {meaning}")


@app.command()
def prune(
    kinds: Annotated[
        list[str] | None, Argument(metavar="[KIND]...", help="All but data, unless named.")
    ] = None,
    unused_days: Annotated[
        float | None,
        Option(min=0, help="Keep what was used since: 30 days, or 0 if a kind is named."),
    ] = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Only say what would go.")] = False,
) -> None:
    """Delete cached work, which is redone when it is next needed. Let running jobs end first."""
    from polysem.core import cache

    if unknown := [kind for kind in kinds or [] if kind not in cache.KINDS]:
        raise PolysemError(f"the cache has no {unknown[0]!r}; it has {', '.join(cache.KINDS)}")
    days = (0 if kinds else 30) if unused_days is None else unused_days
    since, chosen = time.time() - days * 86_400, kinds or [k for k in cache.KINDS if k != "data"]
    files = [
        file for kind in {*chosen} for file in cache.files(kind) if file.stat().st_mtime <= since
    ]
    summary = _summary(files)
    for file in [] if dry_run else files:
        file.unlink(missing_ok=True)
    print(f"{'would delete' if dry_run else 'deleted'} {summary}, unused for {days:g} days")


def _summary(files: list[Path]) -> str:
    return f"{len(files):,} files, {sum(file.stat().st_size for file in files) / 1e6:,.1f} MB"
