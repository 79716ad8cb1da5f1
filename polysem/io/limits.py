"""How much input is taken. Past a limit the refusal comes before the work."""

from pathlib import Path
from zipfile import ZipFile

from polysem.core.errors import PolysemError

MB = 1_000_000
LONGEST_LINE = 10_000_000  # characters
LARGEST_TEXT = 200 * MB  # of a file that is read whole
LARGEST_TABLE, MOST_ROWS = 500 * MB, 1_000_000  # of a table that is held in memory
LARGEST_WORKBOOK = 1000 * MB  # unpacked
EXPANSION, SMALL_ARCHIVE = 100, 100 * MB  # text packs about four times, and XML twenty


def check_bytes(name: object, size: int, limit: int = LARGEST_TEXT) -> None:
    if size > limit:
        raise PolysemError(f"{name} holds over {limit // MB:,} MB, which is the limit: split it")


def check_file(path: Path, limit: int = LARGEST_TEXT) -> None:
    """A `zipfile.Path` passes: its archive has told its size."""
    if isinstance(path, Path):
        check_bytes(path, path.stat().st_size, limit)


def check_archive(path: Path, archive: ZipFile, limit: int | None = None) -> None:
    """By the sizes that it declares, past which `zipfile` does not read."""
    size = sum(member.file_size for member in archive.infolist())
    if size > max(EXPANSION * path.stat().st_size, SMALL_ARCHIVE):
        raise PolysemError(f"{path} unpacks to over {EXPANSION} times its size, which is the limit")
    check_bytes(path, size, limit or size)
