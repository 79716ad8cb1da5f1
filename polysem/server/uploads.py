"""Files that are dropped on the page. A request gives a name, and never a place on this machine."""

import re
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory

from starlette.requests import Request

from polysem import PolysemError

STORE = "store"  # the folder of a dropped project's edits, beside its input
NAME_BYTES, DEEPEST = 200, 12
MOST_BATCHES = 8


class Batches:
    """The files of each drop, in a private temporary folder until they are taken."""

    def __init__(self) -> None:
        self._folders: dict[str, TemporaryDirectory[str]] = {}

    async def receive(self, request: Request, batch: str, name: str) -> Path:
        """A batch of which a file does not arrive whole is discarded."""
        relative = _relative(name)
        if batch not in self._folders:
            self._folders[batch] = TemporaryDirectory(prefix="polysem-drop-")
            for abandoned in list(self._folders)[:-MOST_BATCHES]:
                self.discard(abandoned)
        path = Path(self._folders[batch].name, relative)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("wb") as out:
                async for block in request.stream():
                    out.write(block)
        except BaseException as error:
            self.discard(batch)
            if isinstance(error, OSError):
                raise PolysemError(f"{relative} could not be kept: {error.strerror}") from None
            raise
        return path

    def paths(self, batch: str) -> list[Path]:
        """The files and folders that were dropped."""
        if batch not in self._folders:
            raise PolysemError("the files did not arrive: drop them again")
        return sorted(Path(self._folders[batch].name).iterdir())

    def discard(self, batch: str) -> None:
        if folder := self._folders.pop(batch, None):
            folder.cleanup()


def _relative(name: str) -> Path:
    path = PureWindowsPath(name)
    parts = list(filter(None, map(_plain, path.parts[bool(path.anchor) :])))[-DEEPEST:]
    if not parts:
        raise PolysemError("the file has no name")
    return Path(f"{parts[0]}_" if parts[0].casefold() == STORE else parts[0], *parts[1:])


def _plain(name: str) -> str:
    """As far as a disk allows it stays, since metadata and corrections go by it."""
    end = re.sub(r'[\x00-\x1f\x7f<>:"|?*]', "_", name).rstrip(". ").lstrip()[-100:]
    return end.encode(errors="replace")[-NAME_BYTES:].decode(errors="ignore")
