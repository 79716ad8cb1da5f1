"""The workbench's long work, one job at a time, with its progress and a way to stop it."""

import logging
import secrets
import threading
from collections.abc import Callable
from dataclasses import dataclass
from queue import Full, Queue
from typing import Any

from starlette.exceptions import HTTPException

from polysem import PolysemError
from polysem.core.progress import watched

MOST_WAITING, MOST_KEPT = 8, 32
LABELS = {"read": "Reading", "search": "Searching", "encode": "Encoding", "measure": "Measuring"}


class Cancelled(BaseException):
    """No handler of a library's own errors may take it for one."""


@dataclass
class BackgroundJob:
    work: Callable[[], Any]
    status: str = "waiting"  # running, done, failed or cancelled
    label: str = "Waiting"
    done: int = 0
    total: int | None = None
    result: Any = None
    detail: str | None = None
    is_cancelled: bool = False

    def run(self) -> None:
        try:
            self._step("", 0, None)
            self.status, self.label = "running", "Working"
            with watched(self._step):
                self.result = self.work()
            self.status = "done"
        except Cancelled:
            self.status = "cancelled"
        except Exception as error:
            if not isinstance(error, PolysemError):
                logging.getLogger("uvicorn.error").exception("a job failed")
            self.detail, self.status = str(error) or type(error).__name__, "failed"

    def _step(self, label: str, done: int, total: int | None) -> None:
        if self.is_cancelled:
            raise Cancelled
        if label:
            self.label, self.done, self.total = LABELS.get(label, label), done, total

    def summary(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "work"}


class Jobs:
    def __init__(self) -> None:
        self._queue: Queue[BackgroundJob] = Queue(MOST_WAITING)
        self._jobs: dict[str, BackgroundJob] = {}
        threading.Thread(target=self._run, daemon=True).start()

    def start(self, work: Callable[[], Any]) -> dict[str, str]:
        try:
            self._queue.put_nowait(job := BackgroundJob(work))
        except Full:
            raise HTTPException(503, "too many jobs are waiting: try again") from None
        self._jobs = dict([*self._jobs.items(), (name := secrets.token_hex(8), job)][-MOST_KEPT:])
        return {"job": name}

    def get(self, name: str) -> BackgroundJob:
        if name not in self._jobs:
            raise HTTPException(404, "there is no such job: the server may have been restarted")
        return self._jobs[name]

    def _run(self) -> None:
        while True:
            self._queue.get().run()
