"""One thread for the API's work. What waits for it is done together, which is faster."""

import asyncio
import threading
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from queue import Full, Queue
from typing import Any, NamedTuple

from starlette.exceptions import HTTPException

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
                if waiting.answers.set_running_or_notify_cancel():
                    kinds[waiting.work].append(waiting)
            for requests in kinds.values():
                _answer(requests)


def _answer(requests: list[Waiting]) -> None:
    """If they fail together, each is tried alone, so that only the faulty one fails."""
    try:
        answers = iter(requests[0].work([item for request in requests for item in request.items]))
    except Exception as error:
        if len(requests) == 1:
            return requests[0].answers.set_exception(error)
        for request in requests:
            _answer([request])
        return None
    for request in requests:
        request.answers.set_result([next(answers) for _ in request.items])
    return None
