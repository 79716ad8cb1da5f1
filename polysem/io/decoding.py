"""The one call that tells the encoding of bytes."""

from collections.abc import Sequence

import chardet

from polysem.core.errors import PolysemError

HEAD_BYTES = 4_000_000  # a larger file's encoding is told from its start


def encoding_of(content: bytes, name: object, among: Sequence[str] | None = None) -> str:
    """Latin-1 is read as Windows-1252, as browsers do, and ASCII as the start of UTF-8."""
    found = chardet.detect(
        content,
        max_bytes=HEAD_BYTES,
        compat_names=False,
        prefer_superset=not content[:HEAD_BYTES].isascii(),
        include_encodings=among,
    )["encoding"]
    if not found:
        raise PolysemError(f"{name} is not text in a known encoding: save it as UTF-8")
    return "utf-8" if found == "ascii" else str(found)


def decoded(content: bytes, name: object, among: Sequence[str] | None = None) -> str:
    """For what is read whole, whose lines may be of any length."""
    return content.decode(encoding_of(content, name, among), "replace").removeprefix("\ufeff")
