"""One thread for the API's work. What waits for it is done together, which is faster."""

import asyncio
import threading
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from queue import Full, Queue
from typing import Any, NamedTuple

from starlette.exceptions import HTTPException

from polysem.core.progress import watched
from polysem.server.jobs import Cancelled

MOST_WAITING, MOST_JOINED = 128, 32  # requests

Work = Callable[[Sequence[Any]], list[Any]]  # gives an answer for each item


class Waiting(NamedTuple):
    work: Work
    items: Sequence[Any]
    answers: Future[list[Any]]


class Batcher:
    def __init__(self) -> None:
        self._queue: Queue[Waiting] = Queue(MOST_WAITING)
        threading.Thread(target=self._run, daemon=True).start()

    async def ask(self, work: Work, items: Sequence[Any]) -> list[Any]:
        waiting = Waiting(work, items, Future())
        try:
            self._queue.put_nowait(waiting)
        except Full:
            detail = f"{MOST_WAITING} requests are waiting already: try again"
            raise HTTPException(503, detail, {"retry-after": "1"}) from None
        return await asyncio.wrap_future(waiting.answers)

    def _run(self) -> None:
        while True:
            taken, kinds = [self._queue.get()], defaultdict(list)
            while len(taken) < MOST_JOINED and not self._queue.empty():
                taken.append(self._queue.get())
            for waiting in taken:
                kinds[waiting.work].append(waiting)
            for requests in kinds.values():
                _answer(requests)


def _answer(taken: list[Waiting]) -> None:
    """If they fail together, each is tried alone, so that only the faulty one fails.

    A request stays pending meanwhile, so that it can be cancelled. The work stops when all are.
    """

    def stop_if_unwanted(*_: Any) -> None:
        if all(request.answers.cancelled() for request in requests):
            raise Cancelled

    requests = [request for request in taken if not request.answers.cancelled()]
    try:
        stop_if_unwanted()
        with watched(stop_if_unwanted):
            answers = iter(requests[0].work([item for r in requests for item in r.items]))
    except Cancelled:
        return
    except Exception as error:
        if len(requests) > 1:
            for request in requests:
                _answer([request])
        elif requests[0].answers.set_running_or_notify_cancel():
            requests[0].answers.set_exception(error)
        return
    for request in requests:
        share = [next(answers) for _ in request.items]
        if request.answers.set_running_or_notify_cancel():
            request.answers.set_result(share)
