"""The workbench's page, and the calls that its script makes. They are no part of the API."""

import re
import secrets
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import quote

from fastapi import APIRouter, Depends, Header, HTTPException, Query, Request
from fastapi.responses import HTMLResponse, JSONResponse, Response
from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool

from polysem import Desk, Dictionary, PolysemError
from polysem.io.tables import Aliases, aliases_of
from polysem.report.html import render
from polysem.server import bodies
from polysem.server.api import MOST_CHARACTERS, ApiHandlers
from polysem.server.bodies import Word
from polysem.server.guard import CHALLENGE
from polysem.server.session import WorkbenchSession
from polysem.server.wording import OldPage
from polysem.workbench.material import UnknownColumns

Short = Annotated[str, Field(max_length=2000)]
DateOrder = Literal["day", "month"] | None
Suffix = Literal["tsv", "csv", "xlsx", "json", "html"]
BATCH = r"^[a-z0-9]{1,32}$"
# A blank line, or a line that ends with its sentence
_PARAGRAPH_END = re.compile(r"\n\s*\n|(?<=[.!?…。！？\"”»)])[ \t\r]*\n(?![a-zа-я])")


class Grouped(BaseModel):
    by: Short | None = None
    groups: Short | None = None
    date_order: DateOrder = None


class Viewed(Grouped):
    word: Word


class Exported(Grouped):
    word: Word | None = None


class Edit(Viewed):
    version: int
    action: Literal["move", "add", "describe", "merge", "split", "undo", "redo", "seen"]
    uses: list[int] = Field(default=[])
    sense: Short | None = None
    into: Short = ""
    name: Short | None = None
    definition: Short | None = None


class Likeness(BaseModel):
    word: Word
    to: int | Short


class Line(BaseModel):
    word: Word
    use: int


class Ranking(Grouped):
    by: Word
    words: list[Word] = Field(default=[], max_length=1000)


class ColumnChoice(BaseModel):
    text_column: Short | None = None
    word_column: Short | None = None

    def aliases(self) -> Aliases:
        return aliases_of(self.text_column or None, self.word_column or None)


class Drop(ColumnChoice):
    batch: Annotated[str, Field(pattern=BATCH)]
    mode: Literal["add", "new"] = "add"


class TextChoice(BaseModel):
    remove: list[str] = Field(default=[])
    restore: list[str] = Field(default=[])


class Pasted(BaseModel):
    text: str


def view(desk: Desk, asked: Viewed) -> dict[str, Any]:
    found = desk.view(asked.by, asked.groups, asked.date_order)
    parts = {name: render("workbench_part", part=name, w=found) for name in ("cards", "shares")}
    shown = "id", "label", "colour", "size"
    return found | parts | {"senses": [{key: s[key] for key in shown} for s in found["senses"]]}


def apply(desk: Desk, edit: Edit) -> dict[str, Any]:
    """Returns the outline, with only the labels that have `changed`."""
    sense, version, before = edit.sense or "", edit.version, desk.labels()
    actions: dict[str, Callable[[], None]] = {
        "move": lambda: desk.move(edit.uses, edit.sense, version),
        "add": lambda: desk.add(edit.name or "", edit.definition or "", version),
        "describe": lambda: desk.describe(sense, edit.name, edit.definition, version),
        "merge": lambda: desk.merge(sense, edit.into, version),
        "split": lambda: desk.split(sense, version),
        "undo": lambda: desk.undo(version),
        "redo": lambda: desk.redo(version),
        "seen": lambda: desk.mark_seen(version),
    }
    actions[edit.action]()
    outline = desk.outline()
    labels = enumerate(outline.pop("labels"))
    return outline | {"changed": {n: label for n, label in labels if label != before[n]}}


def senses_of(text: str, handlers: ApiHandlers) -> dict[str, Any]:
    """Each paragraph is read in its own language."""
    if not text.strip() or len(text) > MOST_CHARACTERS:
        raise PolysemError(f"paste a text of up to {MOST_CHARACTERS:,} characters")
    starts = [0, *(end.end() for end in _PARAGRAPH_END.finditer(text))]
    paragraphs = [text[a:b] for a, b in zip(starts, [*starts[1:], len(text)], strict=True)]
    [answer] = handlers.disambiguate([bodies.Disambiguate(texts=paragraphs)])
    for result in answer["results"]:
        shift = starts[result.pop("id")]
        result |= {"start": result["start"] + shift, "end": result["end"] + shift}
    return dict(answer)


def download(name: str, write: Callable[[Path], object]) -> Response:
    with tempfile.TemporaryDirectory() as folder:
        write(path := Path(folder, f"export{Path(name).suffix}"))
        headers = {"content-disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}"}
        return Response(path.read_bytes(), 200, headers, "application/octet-stream")


def pages(session: WorkbenchSession, handlers: ApiHandlers) -> APIRouter:
    router = APIRouter(include_in_schema=False)

    async def is_same_project(x_project: Annotated[str | None, Header()] = None) -> None:
        if x_project and x_project != session.project:
            raise OldPage("another project was opened in another tab: reload this page to see it")

    @router.get("/")
    def page(request: Request) -> HTMLResponse:
        """It holds no data. Reloaded without the secret, its script still has that."""
        if request.state.has_token:
            return HTMLResponse(render("workbench"))
        return HTMLResponse(render("workbench"), 401, CHALLENGE)

    @router.get("/work/about")
    def about() -> Any:
        return session.about()

    @router.post("/work/text")
    def text(asked: Pasted) -> Any:
        return session.jobs.start(lambda: senses_of(asked.text, handlers))

    @router.get("/work/jobs/{name}")
    def job(name: str) -> Any:
        return JSONResponse(session.jobs.get(name).summary())

    @router.delete("/work/jobs/{name}")
    def cancel(name: str) -> None:
        session.jobs.get(name).cancel()

    for calls in (_project_calls, _word_calls, _export_calls):
        router.include_router(
            calls(session), prefix="/work", dependencies=[Depends(is_same_project)]
        )
    return router


def _project_calls(session: WorkbenchSession) -> APIRouter:
    router, start = APIRouter(), session.jobs.start

    @router.put("/files")
    async def upload(
        request: Request, batch: Annotated[str, Query(pattern=BATCH)], name: str
    ) -> Any:
        return (await session.batches.receive(request, batch, name)).name

    @router.post("/take")
    def take(asked: Drop) -> Any:
        def work() -> Any:
            paths, is_kept = session.batches.paths(asked.batch), False
            try:
                return session.take(paths, asked.mode == "new", asked.aliases())
            except UnknownColumns:
                is_kept = True
                raise
            finally:
                if not is_kept:
                    session.batches.discard(asked.batch)

        return start(work)

    @router.post("/columns")
    def choose_columns(asked: ColumnChoice) -> Any:
        session.workspace.material.choose_columns(asked.aliases())
        return session.about()

    @router.post("/texts")
    def choose_texts(asked: TextChoice) -> Any:
        session.workspace.restore_texts(asked.restore)
        if asked.remove:
            session.workspace.remove_texts(asked.remove)
        return session.about()

    @router.post("/read")
    def read() -> Any:
        workspace = session.workspace
        return start(lambda: workspace.contents, workspace.is_read)

    @router.get("/words")
    def words() -> Any:
        return session.workspace.words()

    @router.post("/refresh")
    def refresh() -> Any:
        workspace = session.workspace

        def work() -> Any:
            workspace.refresh()
            return workspace.words()

        return start(work)

    @router.post("/remove")
    def remove(asked: Viewed) -> Any:
        session.workspace.remove(asked.word)
        return session.workspace.words()

    @router.post("/change")
    def change(asked: Ranking) -> Any:
        workspace = session.workspace

        def work() -> str:
            session.ranking = found = workspace.changes(
                asked.by, asked.words, groups=asked.groups, date_order=asked.date_order
            )
            return render("workbench_part", part="change", w=found.page())

        return start(work)

    return router


def _word_calls(session: WorkbenchSession) -> APIRouter:
    router, start = APIRouter(), session.jobs.start

    def desk_of(word: str) -> Desk:
        """Of a word that has been looked up: that is long work, for a job."""
        if word not in session.workspace.saved():
            raise HTTPException(404, f"{word} is not among this project's words: look it up")
        return session.workspace.desk(word)

    @router.post("/open")
    def look_up(asked: Viewed) -> Any:
        workspace = session.workspace
        return start(lambda: workspace.open(asked.word).word, workspace.is_current(asked.word))

    @router.post("/hits")
    def hits(asked: Viewed) -> Any:
        desk = desk_of(asked.word)
        pairs = zip(desk.hits, desk.dates(asked.date_order), strict=True)
        found = [hit | {"date": date} for hit, date in pairs]
        return JSONResponse({"hits": found, "notes": desk.notes, "edition": desk.edition})

    @router.post("/passage")
    def passage(asked: Line) -> Any:
        return desk_of(asked.word).passage(asked.use)

    @router.post("/view")
    def look(asked: Viewed) -> Any:
        return JSONResponse(view(desk_of(asked.word), asked))

    @router.get("/version")
    def version(word: str) -> Any:
        return desk_of(word).version

    @router.post("/edit")
    def edit(asked: Edit) -> Any:
        return JSONResponse(apply(desk_of(asked.word), asked))

    @router.put("/dictionary")
    async def load(request: Request, word: str, version: int, name: str) -> Any:
        desk, batch = await run_in_threadpool(desk_of, word), secrets.token_hex(8)
        path = await session.batches.receive(request, batch, name)

        def work() -> None:
            try:
                desk.load(Dictionary(path), version)
            finally:
                session.batches.discard(batch)

        return start(work)

    @router.post("/likeness")
    def likeness(asked: Likeness) -> Any:
        desk = desk_of(asked.word)
        return start(lambda: desk.likeness(asked.to), isinstance(asked.to, int))

    return router


def _export_calls(session: WorkbenchSession) -> APIRouter:
    router = APIRouter()

    @router.get("/export/{kind}.{suffix}")
    def export(
        kind: Literal["table", "dictionary", "inventory", "report"],
        suffix: Suffix,
        asked: Annotated[Exported, Query()],
    ) -> Response:
        workspace, word = session.workspace, asked.word
        writers: dict[str, Callable[[Path], object]] = {
            "table": lambda path: workspace.write(path, word),
            "dictionary": workspace.write_dictionary,
            "inventory": lambda path: workspace.inventory(word).save(path),
            "report": lambda path: workspace.desk(word or "").report(
                path, asked.by, asked.groups, asked.date_order
            ),
        }
        is_whole = kind == "dictionary" or (kind == "table" and workspace.material.is_table)
        owner = word if word and not is_whole else workspace.source.stem
        return download(f"{owner}-{kind}.{suffix}", writers[kind])

    @router.get("/change/export.{suffix}")
    def export_change(suffix: Suffix) -> Response:
        if (found := session.ranking) is None:
            raise PolysemError("there is no ranking to export yet")
        return download(f"change.{suffix}", found.report if suffix == "html" else found.write)

    return router
