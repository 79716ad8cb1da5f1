"""The list of files that make up each source, and the check of a file against it."""

import csv
from dataclasses import dataclass
from pathlib import Path

from polysem.core.errors import PolysemError
from polysem.core.files import file_sha256
from polysem.core.params import Section
from polysem.datasets.navec import table_sha256

PUBLIC_SOURCES = Path(__file__).with_name("sources.tsv")
GZIP_START = b"\x1f\x8b"


class DownloadParams(Section):
    """`dvc.yaml` passes these to the download stages."""

    section = "download"
    manifest: str
    sources: list[str]
    corpus: str


@dataclass(frozen=True)
class SourceFile:
    path: str
    size: int | None
    sha256: str  # of the file; after `navec:`, of the decoded table; empty if none is published
    url: str
    zip_member: str

    def __post_init__(self) -> None:
        if Path(self.path).anchor or ".." in Path(self.path).parts:
            raise PolysemError(f"the manifest's path {self.path} leads out of its folder")

    @property
    def is_packed(self) -> bool:
        """Its checksum covers what the file decodes to, which takes seconds."""
        return self.sha256.startswith("navec:")

    def matches(self, file: Path) -> bool:
        if not file.is_file() or self.size not in (None, file.stat().st_size):
            return False
        if not self.sha256:  # at least it must be no error page
            with file.open("rb") as stream:
                return not self.path.endswith(".gz") or stream.read(2) == GZIP_START
        if not self.is_packed:
            return file_sha256(file) == self.sha256
        try:
            return f"navec:{table_sha256(file)}" == self.sha256
        except PolysemError:
            return False


def read_manifest(path: Path, source: str) -> list[SourceFile]:
    with path.open(encoding="utf-8", newline="") as lines:
        rows = list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))
    known = sorted({row["source"] for row in rows})
    if source not in known:
        raise PolysemError(f"{path} has no source {source!r}; it has {', '.join(known)}")
    return [
        SourceFile(
            r["path"],
            int(r["bytes"]) if r["bytes"] else None,
            r["sha256"],
            r["url"],
            r["zip_member"],
        )
        for r in rows
        if r["source"] == source
    ]
