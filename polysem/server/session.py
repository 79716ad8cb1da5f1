"""The project that the page shows, and what becomes of the files that are dropped on it."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from polysem import Changes, PolysemError, Workspace
from polysem.core.files import file_sha256, make_private, sweep, whole
from polysem.core.keys import content_key
from polysem.corpus.inputs import table_of
from polysem.io.tables import Aliases, is_table
from polysem.server import wording
from polysem.server.jobs import Jobs
from polysem.server.uploads import STORE, Batches
from polysem.workbench.material import Intake, checked_table, copy_files, intake

Opener = Callable[[Path, Path], Workspace]  # takes an input and its store
LATEST = "latest.txt"  # names the dropped input that opens again
SEVERAL = "texts"  # the folder for files that were dropped together


class WorkbenchSession:
    """Given no workspace, it makes projects of dropped files in `folder`, and reopens the last."""

    def __init__(
        self, workspace: Workspace | None, folder: Path, opener: Opener, model: str
    ) -> None:
        self._workspace, self._folder, self._opener, self._model = workspace, folder, opener, model
        self.takes_files, self.jobs, self.batches = workspace is None, Jobs(self.refusal), Batches()
        self.ranking: Changes | None = None  # the last, for its export
        sweep(folder)
        if self.takes_files and (folder / LATEST).is_file():
            latest = folder / (folder / LATEST).read_text(encoding="utf-8").strip()
            self._workspace = opener(latest, latest.parent / STORE) if latest.exists() else None

    @property
    def workspace(self) -> Workspace:
        if not self._workspace:
            raise PolysemError("there are no texts yet: drop some on the page")
        return self._workspace

    @property
    def project(self) -> str | None:
        return content_key(str(self._workspace.store.resolve())) if self._workspace else None

    def about(self) -> dict[str, Any]:
        workspace = self._workspace
        return {
            "source": workspace.source.name if workspace else None,
            "project": self.project,
            "revision": workspace.material.revision() if workspace else None,
            "is_table": bool(workspace and workspace.material.is_table),
            "saved": workspace.saved() if workspace else [],
            "takes_files": self.takes_files,
            "model": self._model,
            "jobs": self.jobs.unfinished(),
        }

    def refusal(self, error: Exception) -> dict[str, Any]:
        return wording.refusal(error, self._folders())

    def _folders(self) -> list[Path]:
        inputs = [self._workspace.source.parent, self._workspace.store] if self._workspace else []
        return [self._folder, self._folder.resolve(), *inputs]

    def take(self, paths: list[Path], is_new: bool, aliases: Aliases) -> dict[str, Any]:
        """Add dropped files and folders to the project, or start another with them."""
        if is_new and not self.takes_files:
            raise PolysemError("this workbench was started on its own input: add the files to it")
        is_new, labels = is_new or not self._workspace, 0
        if len(paths) == 1 and _is_table(paths[0], aliases):
            found = Intake({paths[0].name: paths[0]})
            labels = self._take_table(paths[0], is_new, aliases)
        elif is_new:
            found = self._start(paths)
        else:
            found = _checked(self.workspace.add(paths))
        refused = [
            {"name": name, "reason": wording.plain_sentence(reason, self._folders())}
            for name, reason in found.refused.items()
        ]
        return {
            "taken": [*found.taken],
            "refused": refused,
            "labels": labels,
            "about": self.about(),
        }

    def _take_table(self, path: Path, is_new: bool, aliases: Aliases) -> int:
        """Returns the number of corrections that it brought to the project."""
        if not is_new and not (self.takes_files and self.workspace.material.is_table):
            return self.workspace.load(path, aliases.get("text"), aliases.get("word"))
        is_like_input = not is_new and not aliases
        table = (
            self.workspace.material.table(path) if is_like_input else checked_table(path, aliases)
        )
        files = {path.name: path}
        if path.is_dir():
            inside = (file for file in path.rglob("*") if file.is_file())
            files = {file.relative_to(path.parent).as_posix(): file for file in inside}
        home = self._home(files) if is_new else self.workspace.source.parent
        copy_files(files, home)
        self._open(home / path.name, table.aliases)
        has_labels = not is_new and table.column("predicted")
        return self.workspace.load(self.workspace.source) if has_labels else 0

    def _start(self, paths: list[Path]) -> Intake:
        name = paths[0].name if len(paths) == 1 else SEVERAL
        found = _checked(intake(paths, name if len(paths) == 1 else ""))
        home = self._home(found.taken)
        copy_files(found.taken, home if len(paths) == 1 and paths[0].is_file() else home / name)
        self._open(home / name, {})
        return found

    def _home(self, files: dict[str, Path]) -> Path:
        """Named for their content, so the same files find their edits again."""
        digests = sorted(map(file_sha256, files.values()))
        digest = hashlib.sha256("".join(digests).encode()).hexdigest()
        home = self._folder / (digest if len(digests) > 1 else digests[0])[:16]
        for folder in (self._folder, home):
            folder.mkdir(0o700, parents=True, exist_ok=True)
        return home

    def _open(self, source: Path, aliases: Aliases) -> None:
        workspace = self._opener(source, source.parent / STORE)
        if aliases:
            workspace.material.choose_columns(aliases)
        with whole(self._folder / LATEST) as latest:
            latest.write_text(f"{source.parent.name}/{source.name}", encoding="utf-8")
            make_private(latest)
        self._workspace, self.ranking = workspace, None


def _is_table(path: Path, aliases: Aliases) -> bool:
    if path.stem.lower() == "metadata":
        return False
    try:
        return table_of(path, None, aliases) is not None
    except PolysemError:
        if aliases or is_table(path):
            raise
        return False  # reading it as a text will say what it is


def _checked(found: Intake) -> Intake:
    if not found.taken:
        reasons = [r if n in r else f"{n}: {r}" for n, r in list(found.refused.items())[:5]]
        raise PolysemError(f"nothing was added: {'; '.join(reasons) or 'there are no files'}")
    return found
