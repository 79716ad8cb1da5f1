"""Princeton's WordNet 3.0: downloaded, or else from NLTK's data or Debian's packages.

A copy is used only if its files have the manifest's checksums, so ids never depend on its origin.
"""

import hashlib
import os
import re
import sys
import zipfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from polysem.core import cache
from polysem.core.errors import PolysemError
from polysem.core.files import whole
from polysem.download.fetch import ZIP_ERRORS, downloaded
from polysem.download.manifest import PUBLIC_SOURCES, SourceFile, read_manifest

DEBIAN = Path("/usr/share/wordnet")
NLTK_SYSTEM_FOLDERS = [
    *(Path(sys.prefix, part, "nltk_data") for part in ("", "share", "lib")),
    *(Path("/usr", part, "nltk_data") for part in ("share", "local/share", "lib", "local/lib")),
]
NEEDED = re.compile(r"data\.\w+|\w+\.exc|index\.sense")

# Debian moves a pointer to the verb "inhibit", and adds a space to a gloss. Each edit
# shifts the synsets behind it: those of Debian's offsets in the range, by that many bytes.
DEBIAN_SHIFTS = {b"v": (range(612_842, 2_422_682), 18), b"a": (range(1_681_308, 10**8), 1)}
DEBIAN_EDITS = {
    "data.adj": [(b'plan: "a carefully laid', b'plan:"a carefully laid')],
    "data.verb": [
        (b"suppress 0 repress 0 005 ", b"suppress 0 repress 0 004 "),
        (b"~ 00737352 v 0000 ~ 02423762 v 0000 ", b"~ 00737352 v 0000 "),
        (b"keep_back 0 hold_back 0 006 ", b"keep_back 0 hold_back 0 007 "),
        (b"~ 01347298 v 0000 ~ 02510337 ", b"~ 01347298 v 0000 ~ 02423762 v 0000 ~ 02510337 "),
    ],
}
DEBIAN_ADJECTIVES_BYTES = 3_155_427
_POINTER = re.compile(rb"(?<= )(?P<offset>\d{8})(?= (?P<pos>[vas]) )")
_LINE_START = re.compile(rb"^(?P<offset>\d{8})(?= \d\d (?P<pos>[vas]) )", re.MULTILINE)
_INDEXED = re.compile(rb"%(?P<pos>[235])\S+ (?P<offset>\d{8})")

_chosen: dict[
    Path, Path
] = {}  # by cache: a process that fell back does not wait for the host again


def english_wordnet() -> Path:
    """The folder of WordNet 3.0. With a copy on the machine, the host gets one short try."""
    if (chosen := _chosen.get(cache.root())) and _is_princeton(chosen):
        return chosen
    copies = _installed_copies()
    try:
        return downloaded("wordnet", is_patient=not copies)
    except PolysemError as error:
        cause = str(error.__context__).partition(": check the connection")[0]
    for copy in copies:
        if folder := _princeton_copy(copy):
            _chosen[cache.root()] = folder
            return folder
    unfit = f"; {copies[0]} is not a whole WordNet 3.0" if copies else ""
    raise PolysemError(
        f"WordNet 3.0 is not in {cache.entry('data', 'wordnet', '')}: install it with `apt install "
        "wordnet-base wordnet-sense-index` or `python -m nltk.downloader wordnet`, or check the "
        f"connection and run again ({cause}{unfit})"
    )


def with_princeton_offsets(folder: Path) -> Path:
    """A folder that a user names: itself, or for Debian's WordNet a copy with Princeton's ids."""
    adjectives = folder / "data.adj"
    if not adjectives.is_file() or adjectives.stat().st_size != DEBIAN_ADJECTIVES_BYTES:
        return folder
    return _princeton_copy(folder) or folder


def _installed_copies() -> list[Path]:
    named = filter(None, os.environ.get("NLTK_DATA", "").split(os.pathsep))
    roaming = [Path(os.environ["APPDATA"], "nltk_data")] if "APPDATA" in os.environ else []
    folders = [Path(name).expanduser() for name in (*named, "~/nltk_data")]
    nltk = [
        folder / "corpora" / name
        for folder in (*folders, *roaming, *NLTK_SYSTEM_FOLDERS)
        for name in ("wordnet", "wordnet.zip")
    ]
    return [path for path in (*nltk, DEBIAN) if os.access(path, os.R_OK)]


def _needed() -> list[SourceFile]:
    return [
        file for file in read_manifest(PUBLIC_SOURCES, "wordnet") if NEEDED.fullmatch(file.path)
    ]


def _is_princeton(folder: Path) -> bool:
    try:
        return all(file.matches(folder / file.path) for file in _needed())
    except OSError:
        return False


def _princeton_copy(copy: Path) -> Path | None:
    """The copy itself, or its files unpacked or restored in the cache. None for another WordNet."""
    if _is_princeton(copy):
        return copy
    restore = partial(_restore, partial(_content, copy))
    return cache.anywhere(cache.entry("data", "wordnet-installed", ""), restore)


def _restore(content_of: Callable[[str], bytes], folder: Path) -> Path | None:
    for file in _needed():
        if file.matches(folder / file.path):
            continue
        content = content_of(file.path)
        if hashlib.sha256(content).hexdigest() != file.sha256:
            content = _without_debian_edits(file.path, content)
        if hashlib.sha256(content).hexdigest() != file.sha256:
            return None
        with whole(folder / file.path) as target:
            target.write_bytes(content)
    return folder


def _content(copy: Path, name: str) -> bytes:
    try:
        if copy.is_dir():
            return (copy / name).read_bytes()
        with zipfile.ZipFile(copy) as archive:
            return archive.read(f"wordnet/{name}")
    except (OSError, *ZIP_ERRORS):
        return b""


def _without_debian_edits(name: str, content: bytes) -> bytes:
    for pattern in [_INDEXED] if name == "index.sense" else [_LINE_START, _POINTER]:
        content = pattern.sub(_unshifted, content)
    for edited, original in DEBIAN_EDITS.get(name, []):
        content = content.replace(edited, original)
    return content


def _unshifted(match: re.Match[bytes]) -> bytes:
    shifted, shift = DEBIAN_SHIFTS[b"v" if match["pos"] in b"v2" else b"a"]
    offset = int(match["offset"])
    return match[0][:-8] + b"%08d" % (offset - shift * (offset in shifted))
