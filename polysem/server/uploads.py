"""Files that are dropped on the page. A request gives a name, and never a path."""

import hashlib
import re
import secrets
from pathlib import Path, PureWindowsPath

from starlette.requests import Request

from polysem import PolysemError
from polysem.core.files import whole


async def receive(request: Request, folder: Path, name: str) -> Path:
    """Into a folder named for its content, so the same file finds its edits again."""
    plain = re.sub(r"[^\w .()-]", "_", PureWindowsPath(name).name).strip(". ")[-100:]
    if not plain:
        raise PolysemError("the file has no name")
    digest, arrived = hashlib.sha256(), folder / f"{secrets.token_hex(8)}.part"
    with whole(arrived) as partial, partial.open("wb") as out:
        async for block in request.stream():
            digest.update(block)
            out.write(block)
    (home := folder / digest.hexdigest()[:16]).mkdir(exist_ok=True)
    return arrived.replace(home / plain)
