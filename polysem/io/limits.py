"""How much input is taken. Past a limit the refusal comes before the work."""

from pathlib import Path
from zipfile import ZipFile

from polysem.core.errors import PolysemError

MB = 1_000_000
LONGEST_LINE = 10_000_000  # characters
LARGEST_TEXT = 200 * MB  # of a file that is read whole
LARGEST_TABLE, MOST_ROWS = 500 * MB, 1_000_000  # of a table that is held in memory
MOST_WORDS = 150_000_000  # of a corpus that is held in memory
LARGEST_WORKBOOK = 1000 * MB  # unpacked
EXPANSION, SMALL_ARCHIVE = 100, 100 * MB  # text packs about four times, and XML twenty
DEEPEST_ARCHIVE = 3


class Refusal(PolysemError):
    """It ends a run over a folder too, where another fault only skips its file."""


def check_bytes(name: object, size: int, limit: int = LARGEST_TEXT) -> None:
    if size > limit:
        raise Refusal(f"{name} holds over {limit // MB:,} MB, which is the limit: split it")


def check_rows(name: object, rows: int) -> None:
    if rows > MOST_ROWS:
        raise Refusal(f"{name} has over {MOST_ROWS:,} rows, which is the limit: split it by word")


class Allowance:
    """What a file on disk may unpack to, with all the archives inside it."""

    def __init__(self, path: Path) -> None:
        self._path, self._left = path, max(EXPANSION * path.stat().st_size, SMALL_ARCHIVE)

    def spend(self, size: int) -> None:
        self._left -= size
        if self._left < 0:
            raise Refusal(
                f"{self._path} unpacks to over {EXPANSION} times its size, which is the limit"
            )


def unpacked_size(archive: ZipFile) -> int:
    """As it declares, past which `zipfile` does not read."""
    return sum(member.file_size for member in archive.infolist())
