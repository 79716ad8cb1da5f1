"""Files that are dropped on the page. A request gives a name, and never a path."""

import hashlib
import re
from pathlib import Path, PureWindowsPath

from starlette.requests import Request

from polysem import PolysemError
from polysem.core.files import whole
from polysem.server.scratch import scratch

STORE = "store"  # the folder of a dropped file's edits, beside it
NAME_BYTES = 200


async def receive(request: Request, store: Path, folder: Path, name: str) -> Path:
    """Into a part of `folder` named for its content, so the same file finds its edits again."""
    plain, digest = _plain(name), hashlib.sha256()
    with scratch(store) as temporary:
        with whole(arrived := temporary / "upload") as partial, partial.open("wb") as out:
            async for block in request.stream():
                digest.update(block)
                out.write(block)
        arrived.chmod(0o600)
        for made in (folder, home := folder / digest.hexdigest()[:16]):
            made.mkdir(0o700, exist_ok=True)
        return arrived.replace(home / plain)


def _plain(name: str) -> str:
    end = re.sub(r"[^\w .()-]", "_", PureWindowsPath(name).name).rstrip(". ")[-100:]
    plain = end.encode()[-NAME_BYTES:].decode(errors="ignore").lstrip(". ")
    if not plain:
        raise PolysemError("the file has no name")
    return f"{plain}_" if plain.casefold() == STORE else plain
