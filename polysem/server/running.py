"""Putting the server together, and running it."""

import json
import re
import secrets
import socket
import sys
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import quote

import uvicorn
from fastapi import Depends, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.requests import ClientDisconnect
from starlette.types import Lifespan

import polysem
from polysem import PolysemError
from polysem.core import arguments
from polysem.core.files import scratch
from polysem.server.guard import Guard, is_loopback
from polysem.text.languages import given_code


@dataclass(frozen=True)
class Settings:
    source: Path | None = None
    host: str = "127.0.0.1"
    port: int = 8000
    token: str | None = None
    store: Path | None = None
    dictionary: Any = None
    metadata: Path | None = None
    language: str | None = None
    model: Any = "default"
    grain: str = "coarse"
    word: str | None = None  # that the printed address opens

    def __post_init__(self) -> None:
        if not is_loopback(self.host) and not self.token:
            raise PolysemError(
                f"others can reach {self.host}, so it needs a secret: give --token, or set "
                "POLYSEM_TOKEN"
            )
        if self.token and not re.fullmatch(r"[\w.~+/=-]+", self.token, re.ASCII):
            raise PolysemError("the token may have only Latin letters, digits and . _ ~ + / = -")
        if self.source and not self.source.exists():
            raise PolysemError(f"{self.source}: no such file or folder")


def create_app(settings: Settings, lifespan: Lifespan[FastAPI] | None = None) -> FastAPI:
    """Without a token in the settings it makes one, which only the workbench asks for."""
    from polysem.server.api import ApiHandlers, api
    from polysem.server.session import WorkbenchSession
    from polysem.server.wording import OldPage
    from polysem.server.workbench import pages
    from polysem.workbench.store import Conflict
    from polysem.workbench.workspace import default_store

    language, model, grain = (
        given_code(settings.language),
        settings.model,
        arguments.grain(settings.grain),
    )
    dictionary = settings.dictionary
    if isinstance(dictionary, str):
        dictionary = polysem.Dictionary(dictionary)
    space = model if isinstance(model, polysem.SenseSpace) else polysem.SenseSpace(model)

    def opener(source: Path, store: Path | None) -> polysem.Workspace:
        return polysem.Workspace(
            source,
            store,
            dictionary=dictionary,
            metadata=settings.metadata,
            language=language,
            model=space,
            grain=grain,
        )

    workspace = opener(settings.source, settings.store) if settings.source else None
    folder = workspace.store if workspace else settings.store or default_store() / "dropped"
    # FastAPI's own pages of documentation load their scripts from the network.
    app = FastAPI(
        title="polysem",
        version=version("polysem"),
        docs_url=None,
        redoc_url=None,
        dependencies=[Depends(_whole_characters)],
        lifespan=lifespan,
    )
    app.state.store, app.state.token = folder, settings.token or secrets.token_hex(24)
    handlers = ApiHandlers(space, dictionary, language)
    session = WorkbenchSession(workspace, folder, opener, space.model)
    app.include_router(api(handlers))
    app.include_router(pages(session, handlers))
    app.add_middleware(
        Guard,
        token=app.state.token,
        is_api_open=not settings.token,
        is_local=is_loopback(settings.host),
    )

    @app.get("/health")
    async def health() -> dict[str, str]:
        return {"status": "ok", "model": space.model}

    @app.exception_handler(PolysemError)
    async def refuse(request: Request, error: PolysemError) -> JSONResponse:
        status = 409 if isinstance(error, Conflict | OldPage) else 400
        is_page = request.headers.get("sec-fetch-site") == "same-origin"
        if is_page or request.url.path.startswith("/work/"):
            return JSONResponse(session.refusal(error), status)
        return _answer(status, str(error))

    @app.exception_handler(Exception)
    async def apologise(_: Request, error: Exception) -> JSONResponse:
        return JSONResponse(session.refusal(error), 500)

    @app.exception_handler(RequestValidationError)
    async def explain(_: Request, error: RequestValidationError) -> JSONResponse:
        return _answer(422, "; ".join(_causes(error)[:5]))

    @app.exception_handler(ClientDisconnect)
    async def drop(*_: Any) -> JSONResponse:
        return _answer(400, "the client has gone")

    return app


async def _whole_characters(request: Request) -> None:
    """JSON can spell half of a UTF-16 pair, which no encoder, file or answer can hold."""
    if request.method == "POST" and await request.body():
        try:
            json.dumps(await request.json(), ensure_ascii=False).encode()
        except UnicodeEncodeError as error:
            half = ascii(error.object[error.start])
            raise PolysemError(
                f"the body has the lone surrogate {half}: a text was cut inside a character"
            ) from None


def _causes(error: RequestValidationError) -> list[str]:
    """Without the user's own values, and without the reading of the body that does not apply."""
    other = "model_attributes_type" if isinstance(error.body, list) else "list_type"
    problems = error.errors()
    problems = [p for p in problems if p["type"] != other or len(p["loc"]) > 2] or problems
    names = (
        [str(x) for x in p["loc"][1:] if not re.search(r"^[A-Z]|\[|^str$|constrained", str(x))]
        for p in problems
    )
    return [
        f"{'.'.join(name) or 'body'}: {p['msg']}" for name, p in zip(names, problems, strict=True)
    ]


def _answer(status: int, detail: str) -> JSONResponse:
    return JSONResponse({"detail": detail.encode(errors="replace").decode()[:2000]}, status)


@asynccontextmanager
async def _temporary_files(_: FastAPI) -> AsyncIterator[None]:
    """Those of libraries too go into one folder, which after a kill the next start removes."""
    with scratch(usual := Path(tempfile.gettempdir())) as folder:
        tempfile.tempdir = str(folder)
        yield
        tempfile.tempdir = str(usual)


def run(settings: Settings) -> None:
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        listener = socket.create_server((settings.host, settings.port), family=family)
    except OSError as error:
        cause = f"cannot listen on port {settings.port} of {settings.host}: {error.strerror}"
        raise PolysemError(f"{cause}; try another --port") from None
    with listener:
        # Accepted sockets inherit it. Without it, each answer waits 40 ms for an acknowledgement.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        app = create_app(settings, _temporary_files)
        host = f"[{settings.host}]" if ":" in settings.host else settings.host
        token = "TOKEN" if settings.token else app.state.token  # a lasting one stays out of logs
        address = f"http://{host}:{listener.getsockname()[1]}/?token={token}"
        address += f"&word={quote(settings.word, safe='')}" if settings.word else ""
        print(
            f"edits are saved in {app.state.store}\nthe workbench is at {address}", file=sys.stderr
        )
        # The log of requests would hold users' words, and the token.
        config = uvicorn.Config(
            app, log_level="warning", access_log=False, timeout_graceful_shutdown=5
        )
        uvicorn.Server(config).run([listener])
