"""Two batches at a time: while one is encoded, the other's words are found, scored and written."""

import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import islice
from queue import SimpleQueue
from threading import Event, Lock, Thread
from typing import Generic, Self, TypeVar

from polysem.core.progress import watched

Batch = TypeVar("Batch")
Answer = TypeVar("Answer")

THREADS = 2
# The encoder needs Python's lock between any two operators, and would wait 5 ms for it each time.
SWITCH_SECONDS = 0.0002
STOP_SECONDS = 3  # for a thread to give up its batch; one that is downloading is left behind

# Only one batch runs Python at a time: two would spend their time handing its lock over.
_turn: ContextVar["Lock | None"] = ContextVar("turn", default=None)


@contextmanager
def giving_way() -> Iterator[None]:
    """Around work that is not Python's. The other batch, if there is one, goes on meanwhile."""
    if turn := _turn.get():
        turn.release()
    try:
        yield
    finally:
        if turn:
            turn.acquire()


class Overlapped(Generic[Batch, Answer]):
    """Iterate over it for the batches, and ask for the `answer` to the latest one.

    The first that is asked for runs alone, since it loads the models. Each later one starts the
    next. An error comes when its batch is due.
    """

    def __init__(self, work: Callable[[Batch], Answer], batches: Iterable[Batch]) -> None:
        self._work, self._batches, self._is_loaded = work, iter(batches), False
        self._ahead: tuple[Batch, Future[Answer]] | Exception | None = None
        self._due: Future[Answer] | None = None  # of the latest batch, if that was started ahead
        self._tasks: SimpleQueue[tuple[Batch, Future[Answer]] | None] = SimpleQueue()
        turn = Lock()
        self._threads = [Thread(target=self._run, args=[turn], daemon=True) for _ in range(THREADS)]
        self._stopped, self._usual_switch = Event(), sys.getswitchinterval()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stopped.set()
        self._tasks.put(None)
        sys.setswitchinterval(self._usual_switch)
        for thread in filter(Thread.is_alive, self._threads):
            thread.join(STOP_SECONDS)

    def __iter__(self) -> Iterator[Batch]:
        for batch in self._batches:
            self._due = None
            yield batch
            while ahead := self._ahead:
                if isinstance(ahead, Exception):
                    raise ahead
                self._ahead, self._due = None, ahead[1]
                yield ahead[0]

    def answer(self, batch: Batch) -> Answer:
        if not self._is_loaded:
            self._is_loaded = True
            return self._work(batch)
        if not self._threads[0].is_alive():
            sys.setswitchinterval(SWITCH_SECONDS)
            for thread in self._threads:
                thread.start()
        due = self._due or self._submit(batch)
        try:
            for following in islice(self._batches, 1):
                self._ahead = following, self._submit(following)
        except Exception as error:
            self._ahead = error
        return due.result()

    def _submit(self, batch: Batch) -> Future[Answer]:
        self._tasks.put((batch, future := Future[Answer]()))
        return future

    def _run(self, turn: Lock) -> None:
        import torch

        torch.get_num_threads()  # a thread keeps its first reading, and an encoder sets it to 1
        _turn.set(turn)
        with watched(self._check):
            while task := self._tasks.get():
                batch, future = task
                try:
                    with turn:
                        self._check()
                        future.set_result(self._work(batch))
                except BaseException as error:
                    future.set_exception(error)
        self._tasks.put(None)  # for the other

    def _check(self, *_: object) -> None:
        if self._stopped.is_set():
            raise CancelledError
