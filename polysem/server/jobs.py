"""The workbench's long work, one job at a time, with its progress and a way to stop it."""

import logging
import secrets
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from queue import Full, Queue
from typing import Any

from starlette.exceptions import HTTPException

from polysem import PolysemError
from polysem.core.progress import watched

MOST_WAITING, MOST_KEPT = 8, 32
UNFINISHED = "waiting", "running"
LABELS = {"read": "Reading", "search": "Searching", "encode": "Encoding", "measure": "Measuring"}
Explainer = Callable[[Exception], dict[str, Any]]  # gives the `detail` of a failure, and more


class Cancelled(BaseException):
    """No handler of a library's own errors may take it for one."""


@dataclass
class BackgroundJob:
    work: Callable[[], Any]
    explain: Explainer = lambda error: {"detail": str(error)}
    status: str = "waiting"  # running, done, failed or cancelled
    label: str = "Waiting"
    done: int = 0
    total: int | None = None
    result: Any = None
    failure: dict[str, Any] = field(default_factory=dict)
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
            self.failure, self.status = self.explain(error), "failed"

    def _step(self, label: str, done: int, total: int | None) -> None:
        if self.is_cancelled:
            raise Cancelled
        if label:
            self.label, self.done, self.total = LABELS.get(label, label), done, total

    def summary(self) -> dict[str, Any]:
        shown = "status", "label", "done", "total", "result"
        return {name: getattr(self, name) for name in shown} | self.failure

    def cancel(self) -> None:
        self.is_cancelled = True
        if self.status == "waiting":
            self.status = "cancelled"


class Jobs:
    def __init__(self, explain: Explainer) -> None:
        self._explain, self._lock = explain, threading.Lock()
        self._queue: Queue[BackgroundJob] = Queue(MOST_WAITING)
        self._jobs: dict[str, BackgroundJob] = {}
        threading.Thread(target=self._run, daemon=True).start()

    def start(self, work: Callable[[], Any], is_quick: bool = False) -> dict[str, str]:
        """Quick work is done at once, so that it never waits for a long search."""
        job, name = BackgroundJob(work, self._explain), secrets.token_hex(8)
        try:
            job.run() if is_quick else self._queue.put_nowait(job)
        except Full:
            raise HTTPException(503, "too much work is waiting: cancel some, or wait") from None
        with self._lock:
            old = [key for key, other in self._jobs.items() if other.status not in UNFINISHED]
            kept = {key: other for key, other in self._jobs.items() if key not in old[:-MOST_KEPT]}
            self._jobs = kept | {name: job}
        return {"job": name}

    def unfinished(self) -> list[dict[str, str]]:
        jobs = ((name, job) for name, job in self._jobs.items() if job.status in UNFINISHED)
        return [{"job": name, "label": job.label, "status": job.status} for name, job in jobs]

    def get(self, name: str) -> BackgroundJob:
        if name not in self._jobs:
            raise HTTPException(404, "there is no such job: the server may have been restarted")
        return self._jobs[name]

    def _run(self) -> None:
        while True:
            self._queue.get().run()
