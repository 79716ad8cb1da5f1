"""`/v1`: the commands over HTTP. Each takes one body, or a list of them."""

import asyncio
from collections import defaultdict
from collections.abc import Coroutine, Sequence
from functools import lru_cache, partial
from typing import Any

from fastapi import APIRouter, HTTPException, Request
from fastapi.responses import JSONResponse
from starlette.requests import ClientDisconnect

from polysem import Comparison, Dictionary, Disambiguator, PolysemError, SenseSpace, Study, Use
from polysem.server import bodies
from polysem.server.batcher import Batcher, Work

MOST_TEXTS, MOST_CHARACTERS = 2000, 200_000  # of a request
REFUSALS = 400, 401, 403, 413, 422, 503

Rows = tuple[bodies.Row, ...]


class ApiHandlers:
    """What answers the calls, with one space, so that each encoder loads once.

    `dictionary` and `language` are defaults.
    """

    def __init__(
        self, space: SenseSpace, dictionary: Dictionary | None, language: str | None
    ) -> None:
        self.space, self._default_dictionary, self._language = space, dictionary, language
        self._tagger = lru_cache(maxsize=16)(self._disambiguator)

    def _disambiguator(self, rows: Rows, min_score: float | None) -> Disambiguator:
        dictionary = _dictionary(rows) if rows else self._default_dictionary
        return Disambiguator(self.space, dictionary=dictionary, min_score=min_score)

    def disambiguate(self, asked: Sequence[bodies.Disambiguate]) -> list[Any]:
        settings = [(tuple(body.dictionary or ()), body.min_score) for body in asked]
        queries: dict[tuple[Rows, float | None], list[Any]] = defaultdict(list)
        for body, setting in zip(asked, settings, strict=True):
            options = body.word, body.pos, body.language or self._language
            queries[setting] += [(text, *options) for text in body.given_texts()]
        found = {
            setting: iter(self._tagger(*setting).disambiguate_batch(queried, padded=False))
            for setting, queried in queries.items()
        }
        answers = []
        for body, setting in zip(asked, settings, strict=True):
            results, rows = found[setting], []
            for number in range(len(body.given_texts())):
                label = {} if body.text else {"id": number}
                for result in next(results):
                    others = [vars(other) for other in result.alternatives]
                    rows.append(label | vars(result) | {"alternatives": others})
            if body.text and body.word and not rows:
                raise PolysemError(f"the word {body.word!r} is not in the text")
            answers.append({"results": rows})
        return answers

    def compare(self, asked: Sequence[bodies.Compare]) -> list[Any]:
        pairs = [
            self.space.pair(b.first, b.second, b.word, b.language or self._language) for b in asked
        ]
        return [vars(verdict) for verdict in self.space.compare_uses(pairs)]

    def induce(self, asked: Sequence[bodies.Induce]) -> list[Any]:
        return [self._induce(body) for body in asked]

    def _induce(self, body: bodies.Induce) -> dict[str, Any]:
        places = body.positions or [None] * len(body.contexts)
        rows = [
            {"context": text, "positions": "" if place is None else f"{place}-{place}"}
            for text, place in zip(body.contexts, places, strict=True)
        ]
        dictionary = (
            _dictionary(tuple(body.dictionary)) if body.dictionary else self._default_dictionary
        )
        language = body.language or self._language
        study = Study(rows, body.word, dictionary=dictionary, language=language, model=self.space)
        study.induce(body.clusters, body.method, grain=body.grain)
        results = [
            {name: row.get(name) for name in bodies.Clustered.model_fields} for row in study.rows
        ]
        return {"word": body.word, "model": study.model, "results": results}

    def embed(self, asked: Sequence[bodies.Embed]) -> list[Any]:
        uses = [[] if body.definition else self._uses(body) for body in asked]
        of_uses = self.space.embed(use for body_uses in uses for use in body_uses)
        vectors, answers = iter(of_uses.vectors.tolist()), []
        for body, body_uses in zip(asked, uses, strict=True):
            found = (
                self.space.embed_definitions([(body.word, body.definition)])
                if body.definition
                else None
            )
            rows = found.vectors.tolist() if found else [next(vectors) for _ in body_uses]
            spans = [(use.start, use.end) for use in body_uses]
            answers.append({"vectors": rows, "spans": spans, **(found or of_uses).stamp()})
        return answers

    def _uses(self, body: bodies.Embed) -> list[Use]:
        uses = []
        for number, text in enumerate(body.texts_read()):
            if not (found := self.space.find(text, body.word, body.language or self._language)):
                where = f"contexts[{number}]" if body.contexts else "the text"
                raise PolysemError(f"the word {body.word!r} is not in {where}")
            uses += found[:1] if body.contexts else found
        return uses


def _dictionary(rows: Rows) -> Dictionary:
    return Dictionary([row.model_dump() for row in rows])


async def _while_connected(request: Request, work: Coroutine[Any, Any, list[Any]]) -> list[Any]:
    """The body has been read, so the next message says that the client has gone."""
    answers, gone = asyncio.ensure_future(work), asyncio.ensure_future(request.receive())
    try:
        await asyncio.wait([answers, gone], return_when=asyncio.FIRST_COMPLETED)
        if not answers.done():
            raise ClientDisconnect
        return answers.result()
    finally:
        answers.cancel()
        gone.cancel()


def api(handlers: ApiHandlers) -> APIRouter:
    router = APIRouter(prefix="/v1", responses={n: {"model": bodies.RefusalBody} for n in REFUSALS})
    batcher = Batcher()

    async def answer(
        request: Request, work: Work, given: bodies.Body | Sequence[bodies.Body]
    ) -> Any:
        asked = [given] if isinstance(given, bodies.Body) else given
        texts = [text for body in asked for text in body.texts_read()]
        if len(texts) > MOST_TEXTS or sum(map(len, texts)) > MOST_CHARACTERS:
            limits = f"{MOST_TEXTS:,} texts, and {MOST_CHARACTERS:,} characters in all"
            raise HTTPException(413, f"a request may have {limits}: split it")
        answers = await _while_connected(request, batcher.ask(work, asked)) if asked else []
        # They are the library's own records, so checking them against their types is spared.
        return JSONResponse(answers[0] if isinstance(given, bodies.Body) else answers)

    @router.post("/disambiguate", response_model=bodies.Senses | list[bodies.Senses])
    async def disambiguate(
        request: Request, body: bodies.Disambiguate | list[bodies.Disambiguate]
    ) -> Any:
        """Name the senses of a text's words."""
        return await answer(request, handlers.disambiguate, body)

    @router.post("/compare", response_model=Comparison | list[Comparison])
    async def compare(request: Request, body: bodies.Compare | list[bodies.Compare]) -> Any:
        """Say whether a word has the same sense in two texts."""
        return await answer(request, handlers.compare, body)

    @router.post("/induce", response_model=bodies.Clusters | list[bodies.Clusters])
    async def induce(request: Request, body: bodies.Induce | list[bodies.Induce]) -> Any:
        """Group a word's contexts by sense."""
        # A work of its own is joined with no other, which here would gain nothing.
        return await answer(request, partial(handlers.induce), body)

    @router.post("/embed", response_model=bodies.Vectors | list[bodies.Vectors])
    async def embed(request: Request, body: bodies.Embed | list[bodies.Embed]) -> Any:
        """Give the vectors of a word's uses, or of a definition."""
        return await answer(request, handlers.embed, body)

    return router
