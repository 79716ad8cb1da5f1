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

import httpx
from filelock import FileLock

from polysem.core.errors import PolysemError
from polysem.core.files import whole
from polysem.core.keys import content_key
from polysem.core.locations import cache_dir, mirror_dir
from polysem.core.progress import progress
from polysem.download.http import fetch_url
from polysem.download.manifest import PUBLIC_SOURCES, SourceFile, read_manifest

# Many files of one commit come as its archive, which spares a host that limits requests.
REPOSITORY_FILE = re.compile(r"https://raw\.githubusercontent\.com/([^/]+/[^/]+)/(\w{40})/(.+)")
REPOSITORY_ARCHIVE = "https://github.com/{}/archive/{}.zip"
ARCHIVE_FROM = 20  # files


def downloaded(source: str) -> Path:
    """The folder of a public source. It is fetched on first use, and again if it is damaged."""
    folder = cache_dir() / "data" / source
    files = {folder / entry.path: entry for entry in read_manifest(PUBLIC_SOURCES, source)}
    # A packed file's reader finds its damage.
    if not all(file.is_file() if e.is_packed else e.matches(file) for file, e in files.items()):
        try:
            fetch_source(PUBLIC_SOURCES, source, folder)
        except PolysemError as error:
            message = f"{source} is missing or damaged in {folder}, where it belongs: {error}"
            raise PolysemError(message) from None
    return folder


def fetch_source(manifest: Path, source: str, folder: Path) -> None:
    """Files gather in the cache, safe from interruptions, and reach `folder` when all pass."""
    entries = read_manifest(manifest, source)
    staging = cache_dir() / "downloads" / source
    staging.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(staging.with_suffix(".lock")):
        missing = [entry for entry in entries if not entry.matches(staging / entry.path)]
        for mirror in filter(None, [manifest.parent, mirror_dir()]):
            missing = _from_mirror(mirror, source, missing, staging)
        missing = _from_repositories(missing, staging)
        for entry in progress(f"download {source}", missing, unit="file"):
            _from_url(entry, source, staging)
        for entry in entries:
            (folder / entry.path).parent.mkdir(parents=True, exist_ok=True)
            shutil.move(staging / entry.path, folder / entry.path)
        shutil.rmtree(staging)


def _from_mirror(mirror: Path, source: str, entries: list[SourceFile], staging: Path) -> list[SourceFile]:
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
                    if own := wanted.get(name.partition("/")[2]):
                        with archive.open(name) as stream:
                            taken |= {own} if _accept(own, stream, staging) else set()
        except (httpx.HTTPError, zipfile.BadZipFile, zlib.error) as error:
            cause = str(error).partition("\n")[0]
            print(f"warning: {url} failed ({cause}): taking single files", file=sys.stderr)
        loaded.unlink(missing_ok=True)
    return [entry for entry in entries if entry not in taken]


def _from_url(entry: SourceFile, source: str, staging: Path) -> None:
    name, loaded = f"{source}/{entry.path}", staging / ".urls" / content_key(entry.url)
    advice = f"put a good copy at MIRROR/{name} and set POLYSEM_MIRROR=MIRROR"
    if not entry.url:
        raise PolysemError(f"{name} is missing or has a bad checksum, and has no URL: {advice}")
    try:
        if not loaded.exists():
            fetch_url(entry.url, loaded)
        if entry.zip_member:
            with zipfile.ZipFile(loaded) as archive, archive.open(entry.zip_member) as stream:
                good = _accept(entry, stream, staging)
        elif good := entry.matches(loaded):
            (staging / entry.path).parent.mkdir(parents=True, exist_ok=True)
            loaded.replace(staging / entry.path)
    except httpx.HTTPError as error:
        cause = str(error).partition("\n")[0]
        raise PolysemError(
            f"cannot download {name} from {entry.url} ({cause}): check the connection and run "
            f"again, or {advice}"
        ) from None
    except (zipfile.BadZipFile, KeyError):
        good = False
    if not good:
        loaded.unlink()
        fault = "has a bad checksum" if entry.sha256 else "is no gzip file, but maybe an error page"
        raise PolysemError(f"{name} from {entry.url} {fault}: run again, or {advice}")


def _accept(entry: SourceFile, stream: IO[bytes], staging: Path) -> bool:
    target = staging / entry.path
    with whole(target) as partial, partial.open("wb") as out:
        # An archive may hold far more than the manifest lists.
        while out.tell() <= (entry.size or math.inf) and (block := stream.read(1 << 20)):
            out.write(block)
    if not (good := entry.matches(target)):
        target.unlink()
    return good
