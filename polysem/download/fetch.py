"""A whole source: from the mirror first, then from its URLs, checked file by file."""

import lzma
import math
import re
import shutil
import sys
import tarfile
import zipfile
import zlib
from collections import defaultdict
from pathlib import Path
from typing import IO
from urllib.parse import unquote

from polysem.core import cache
from polysem.core.errors import PolysemError
from polysem.core.files import whole
from polysem.core.keys import content_key
from polysem.core.locations import mirror_dir
from polysem.core.progress import progress
from polysem.download.manifest import PUBLIC_SOURCES, SourceFile, read_manifest

# Many files of one commit come as its archive, which spares a host that limits requests.
REPOSITORY_FILE = re.compile(r"https://raw\.githubusercontent\.com/([^/]+/[^/]+)/(\w{40})/(.+)")
REPOSITORY_ARCHIVE = "https://github.com/{}/archive/{}.zip"
ARCHIVE_FROM = 20  # files
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, KeyError, EOFError, RuntimeError, UnicodeError)


def downloaded(source: str, is_patient: bool = True) -> Path:
    """The folder of a public source. It is fetched on first use, and again if it is damaged.

    Without patience, its host gets one short try.
    """
    entries, place = read_manifest(PUBLIC_SOURCES, source), cache.entry("data", source, "")

    def completed(folder: Path) -> Path:
        if not all(_is_sound(entry, folder / entry.path) for entry in entries):
            fetch_source(PUBLIC_SOURCES, source, folder, is_patient)
        return folder

    try:
        return cache.anywhere(place, completed)
    except PolysemError as error:
        message = f"{source} is missing or damaged in {place}, where it belongs: {error}"
        raise PolysemError(message) from None


def _is_sound(entry: SourceFile, file: Path) -> bool:
    """A packed file takes seconds to check against the manifest, so that is done once."""
    if entry.is_packed and cache.is_sealed(file):
        return True
    if (is_sound := entry.matches(file)) and entry.is_packed:
        cache.seal(file)
    return is_sound


def fetch_source(manifest: Path, source: str, folder: Path, is_patient: bool = True) -> None:
    """Files gather in the cache, safe from interruptions, and reach `folder` when all pass."""
    entries = read_manifest(manifest, source)

    def gathered(staging: Path) -> Path:
        missing = [entry for entry in entries if not entry.matches(staging / entry.path)]
        for mirror in filter(None, [manifest.parent, mirror_dir()]):
            missing = _from_mirror(mirror, source, missing, staging)
        missing = _from_repositories(missing, staging)
        for entry in progress(f"download {source}", missing, unit="file"):
            _from_url(entry, source, staging, is_patient)
        return staging

    with cache.locked(place := cache.entry("downloads", source, "")):
        staging = cache.anywhere(place, gathered)
        for entry in entries:
            (folder / entry.path).parent.mkdir(parents=True, exist_ok=True)
            shutil.move(staging / entry.path, folder / entry.path)
        shutil.rmtree(staging)


def _from_mirror(
    mirror: Path, source: str, entries: list[SourceFile], staging: Path
) -> list[SourceFile]:
    """Take what the mirror has as `SOURCE.tar.xz`, `SOURCE/PATH` or `PATH`. Return the rest."""
    wanted, archive = {entry.path: entry for entry in entries}, mirror / f"{source}.tar.xz"

    def take(name: str, stream: IO[bytes]) -> None:
        if _accept(wanted[name], stream, staging):
            del wanted[name]
        else:
            print(f"warning: {source}/{name} in {mirror} has a bad checksum", file=sys.stderr)

    for name in list(wanted):
        for file in (mirror / source / name, mirror / name):
            if name in wanted and file.is_file():
                with file.open("rb") as stream:
                    take(name, stream)
    if wanted and archive.is_file():
        try:
            with tarfile.open(archive, "r:xz") as members:
                for member in progress(f"unpack {source}", members, total=len(wanted), unit="file"):
                    name = member.name.removeprefix("./")
                    if name in wanted and (content := members.extractfile(member)):
                        take(name, content)
        except (tarfile.TarError, lzma.LZMAError, EOFError) as error:
            print(f"warning: {archive} is damaged: {error}", file=sys.stderr)
    return list(wanted.values())


def _from_repositories(entries: list[SourceFile], staging: Path) -> list[SourceFile]:
    """Take what the repositories' archives hold. Return the rest, to be fetched one by one."""
    from httpx import HTTPError

    from polysem.download.http import fetch_url

    archives: dict[str, dict[str, SourceFile]] = defaultdict(dict)
    for entry in entries:
        if (parts := REPOSITORY_FILE.fullmatch(entry.url)) and not entry.zip_member:
            archives[REPOSITORY_ARCHIVE.format(parts[1], parts[2])][unquote(parts[3])] = entry
    taken = set()
    for url, wanted in archives.items():
        if len(wanted) < ARCHIVE_FROM:
            continue
        loaded = staging / ".urls" / content_key(url)
        try:
            if not loaded.exists():
                fetch_url(url, loaded)
            with zipfile.ZipFile(loaded) as archive:
                for name in archive.namelist():  # each is under a folder named for the commit
                    if listed := wanted.get(name.partition("/")[2]):
                        with archive.open(name) as stream:
                            taken |= {listed} if _accept(listed, stream, staging) else set()
        except (HTTPError, *ZIP_ERRORS) as error:
            cause = str(error).partition("\n")[0]
            print(f"warning: {url} failed ({cause}): taking single files", file=sys.stderr)
        loaded.unlink(missing_ok=True)
    return [entry for entry in entries if entry not in taken]


def _from_url(entry: SourceFile, source: str, staging: Path, is_patient: bool) -> None:
    from httpx import HTTPError  # which is slow to import

    from polysem.download.http import fetch_url

    name, loaded = f"{source}/{entry.path}", staging / ".urls" / content_key(entry.url)
    advice = f"put a good copy at MIRROR/{name} and set POLYSEM_MIRROR=MIRROR"
    if not entry.url:
        raise PolysemError(f"{name} is missing or has a bad checksum, and has no URL: {advice}")
    has_leftover = any(loaded.parent.glob(f"{loaded.name}*"))  # which may be damaged
    try:
        for _ in range(1 + has_leftover):
            if not loaded.exists():
                fetch_url(entry.url, loaded, is_patient)
            if _take(entry, loaded, staging):
                return
            loaded.unlink()
    except HTTPError as error:
        cause = str(error).partition("\n")[0]
        raise PolysemError(
            f"cannot download {name} from {entry.url} ({cause}): check the connection and run "
            f"again, or {advice}"
        ) from None
    fault = "has a bad checksum" if entry.sha256 else "is no gzip file, but maybe an error page"
    raise PolysemError(f"{name} from {entry.url} {fault}: run again, or {advice}")


def _take(entry: SourceFile, loaded: Path, staging: Path) -> bool:
    if entry.zip_member:
        try:
            with zipfile.ZipFile(loaded) as archive, archive.open(entry.zip_member) as stream:
                return _accept(entry, stream, staging)
        except ZIP_ERRORS:
            return False
    if good := entry.matches(loaded):
        (staging / entry.path).parent.mkdir(parents=True, exist_ok=True)
        loaded.replace(staging / entry.path)
    return good


def _accept(entry: SourceFile, stream: IO[bytes], staging: Path) -> bool:
    target = staging / entry.path
    with whole(target) as partial, partial.open("wb") as out:
        # An archive may hold far more than the manifest lists.
        while out.tell() <= (entry.size or math.inf) and (block := stream.read(1 << 20)):
            out.write(block)
    if not (good := entry.matches(target)):
        target.unlink()
    return good
