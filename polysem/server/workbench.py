"""The workbench's page, and the calls that its script makes. They are no part of the API."""

import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import quote

from fastapi import APIRouter, HTTPException, Request
from fastapi.responses import HTMLResponse, JSONResponse, Response
from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool

from polysem import Changes, Desk, Dictionary, PolysemError, Workspace
from polysem.report.html import render
from polysem.server import uploads
from polysem.server.bodies import Word
from polysem.server.guard import CHALLENGE
from polysem.server.jobs import Jobs
from polysem.server.scratch import scratch, sweep

Short = Annotated[str, Field(max_length=2000)]
Opener = Callable[[Path, Path], Workspace]  # takes an input and its store
EXPORTS: dict[str, Callable[[Desk, Path], None]] = {
    "table": Desk.write,
    "dictionary": Desk.write_dictionary,
    "inventory": lambda desk, path: desk.inventory().save(path),
}


class Viewed(BaseModel):
    word: Word
    by: Short | None = None
    groups: Short | None = None


class Edit(Viewed):
    version: int
    action: Literal["move", "add", "describe", "merge", "split", "undo"]
    uses: list[int] = Field(default=[])
    sense: Short | None = None
    into: Short = ""
    name: Short | None = None
    definition: Short | None = None


class Likeness(BaseModel):
    word: Word
    to: int | Short


class Ranking(BaseModel):
    by: Word
    groups: Short | None = None
    words: list[Word] = Field(default=[], max_length=1000)


class WorkbenchSession:
    """Given no workspace, it takes dropped files into `folder`, and reopens the last."""

    def __init__(
        self, workspace: Workspace | None, folder: Path, opener: Opener, model: Any
    ) -> None:
        self._workspace, self._folder, self._opener, self.model = workspace, folder, opener, model
        self.takes_files, self.jobs = workspace is None, Jobs()
        sweep(folder)
        if self.takes_files and (folder / "latest.txt").is_file():
            latest = folder / (folder / "latest.txt").read_text(encoding="utf-8").strip()
            self._workspace = self._dropped(latest) if latest.is_file() else None

    def _dropped(self, path: Path) -> Workspace:
        return self._opener(path, path.parent / uploads.STORE)

    @property
    def workspace(self) -> Workspace:
        if not self._workspace:
            raise PolysemError("there is no input yet: drop a file on the page")
        return self._workspace

    def about(self) -> dict[str, Any]:
        workspace = self._workspace
        known = (
            {"source": workspace.source.name, "saved": workspace.saved()}
            if workspace
            else {"source": None}
        )
        return known | {"takes_files": self.takes_files, "model": self.model.model}

    async def take(self, request: Request, name: str) -> None:
        if not self.takes_files:
            raise HTTPException(403, "this server was started with an input of its own")
        path = await self.receive(request, self._folder, name)
        try:
            self._workspace = await run_in_threadpool(self._dropped, path)
        except PolysemError:
            with suppress(OSError):  # a folder that has edits stays
                path.unlink()
                path.parent.rmdir()
            raise
        with scratch(self._folder) as temporary:
            (latest := temporary / "latest.txt").touch(0o600)
            latest.write_text(path.relative_to(self._folder).as_posix(), encoding="utf-8")
            latest.replace(self._folder / latest.name)

    async def receive(self, request: Request, folder: Path, name: str) -> Path:
        return await uploads.receive(request, self._folder, folder, name)

    def desk(self, word: str) -> Desk:
        """Of a word that has been looked up: that is long work, for a job."""
        if word not in self.workspace.saved():
            raise HTTPException(404, f"{word} has not been looked up in this input")
        return self.workspace.open(word)


def view(desk: Desk, asked: Viewed) -> dict[str, Any]:
    found = desk.view(asked.by, asked.groups)
    parts = {name: render("workbench_part", part=name, w=found) for name in ("cards", "shares")}
    senses = [{key: sense[key] for key in ("id", "label", "colour")} for sense in found["senses"]]
    return found | parts | {"senses": senses}


def apply(desk: Desk, edit: Edit) -> None:
    sense, version = edit.sense or "", edit.version
    {
        "move": lambda: desk.move(edit.uses, edit.sense, version),
        "add": lambda: desk.add(edit.name or "", edit.definition or "", version),
        "describe": lambda: desk.describe(sense, edit.name, edit.definition, version),
        "merge": lambda: desk.merge(sense, edit.into, version),
        "split": lambda: desk.split(sense, version),
        "undo": lambda: desk.undo(version),
    }[edit.action]()


def pages(session: WorkbenchSession) -> APIRouter:
    router, start = APIRouter(include_in_schema=False), session.jobs.start

    @router.get("/")
    def page(request: Request) -> HTMLResponse:
        """It holds no data. Reloaded without the secret, its script still has that."""
        if request.state.has_token:
            return HTMLResponse(render("workbench"))
        return HTMLResponse(render("workbench"), 401, CHALLENGE)

    @router.get("/work/about")
    def about() -> Any:
        return session.about()

    @router.put("/work/input")
    async def drop(request: Request, name: str) -> Any:
        await session.take(request, name)
        return session.about()

    @router.post("/work/read")
    def read() -> Any:
        workspace = session.workspace
        return start(lambda: workspace.contents)

    @router.post("/work/open")
    def look_up(asked: Viewed) -> Any:
        workspace = session.workspace
        return start(lambda: workspace.open(asked.word).word)

    @router.post("/work/hits")
    def hits(asked: Viewed) -> Any:
        desk = session.desk(asked.word)
        return JSONResponse({"hits": desk.hits, "notes": desk.notes})

    @router.post("/work/view")
    def look(asked: Viewed) -> Any:
        return JSONResponse(view(session.desk(asked.word), asked))

    @router.get("/work/version")
    def version(word: str) -> Any:
        return session.desk(word).version

    @router.post("/work/edit")
    def edit(asked: Edit) -> Any:
        apply(desk := session.desk(asked.word), asked)
        return JSONResponse(view(desk, asked))

    @router.put("/work/dictionary")
    async def load(request: Request, word: str, version: int, name: str) -> Any:
        desk = await run_in_threadpool(session.desk, word)
        path = await session.receive(request, session.workspace.store / "dictionaries", name)
        return start(lambda: desk.load(Dictionary(path), version))

    @router.post("/work/likeness")
    def likeness(asked: Likeness) -> Any:
        desk = session.desk(asked.word)
        return start(lambda: desk.likeness(asked.to))

    @router.post("/work/change")
    def change(asked: Ranking) -> Any:
        workspace = session.workspace

        def work() -> str:
            options: dict[str, Any] = {
                "groups": asked.groups,
                "dictionary": workspace.dictionary,
                "language": workspace.language,
                "grain": workspace.grain,
            }
            found = Changes(
                workspace.corpus or workspace.source,
                asked.by,
                asked.words,
                model=session.model,
                **options,
            )
            return render("workbench_part", part="change", w=found.page())

        return start(work)

    @router.get("/work/export/{kind}.{suffix}")
    def export(
        kind: Literal["table", "dictionary", "inventory", "report"],
        suffix: Literal["tsv", "csv", "xlsx", "json", "html"],
        word: str,
        by: str | None = None,
        groups: str | None = None,
    ) -> Response:
        desk = session.desk(word)
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, f"{kind}.{suffix}")
            EXPORTS.get(kind, lambda desk, path: desk.report(path, by, groups))(desk, path)
            name = quote(f"{word}-{path.name}", safe="")
            headers = {"content-disposition": f"attachment; filename*=UTF-8''{name}"}
            return Response(path.read_bytes(), 200, headers, "application/octet-stream")

    @router.get("/work/jobs/{name}")
    def job(name: str) -> Any:
        return JSONResponse(session.jobs.get(name).summary())

    @router.delete("/work/jobs/{name}")
    def cancel(name: str) -> None:
        session.jobs.get(name).is_cancelled = True

    return router
