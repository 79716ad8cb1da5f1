"""A capped, shuffled sample of a corpus's hits, found on all cores and gathered on disk."""

import json
import multiprocessing
import os
import sqlite3
import tempfile
import threading
import zlib
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from polysem.core import cache
from polysem.core.errors import PolysemError
from polysem.core.files import scratch, whole
from polysem.core.keys import content_key, source_of
from polysem.core.passes import Pace, rest_of, unfinished
from polysem.datasets.uses import read_uses
from polysem.io.corpus import CorpusParams
from polysem.papers.centerword.contexts import ContextParams, Hit, HitFinder
from polysem.text.word_index import WordIndex

ROW_GROUP = 200_000
QUICK_CODEC = "utf-16-le", "surrogatepass"  # nearly as Python holds Russian text
WAITING = 6  # books for each worker, since their sizes differ widely
SIGN = 1 << 63  # SQLite's integers are signed
IN_ORDER = "SELECT word, context FROM json_each(?) CROSS JOIN hits ON draw = value"

Stored = tuple[int, str, str, int]  # a hit, with its checksum

_finder: HitFinder  # of a worker process


def extract_russe_contexts(params: ContextParams, path: Path) -> None:
    """From the project's corpus. A pass that was stopped goes on."""
    corpus, files = CorpusParams.load(), sorted(Path("data/russe").glob("*.parquet"))
    code = source_of(HitFinder, CorpusParams, WordIndex)
    with unfinished(f"{content_key(corpus.content(), params, files, code)}.sqlite") as state:
        finder = HitFinder([use for file in files for use in read_uses(file)], params)
        cache.anywhere(
            state, lambda file: extract_contexts(corpus.books(), finder, path, file), sqlite3.Error
        )


def extract_contexts(
    books: Iterable[str], finder: HitFinder, path: Path, state: Path, workers: int | None = None
) -> None:
    """Write the columns `word`, `context` and `dev`. A later call goes on from the file `state`.

    Each word keeps the hits with the largest hashes. That is a uniform sample, and it depends
    neither on the order of the books nor on the number of workers.
    """
    try:
        if not _is_sound(state):
            cache.discard(state)
            if os.access(state, os.F_OK):
                raise sqlite3.DatabaseError("the file is damaged")
        with closing(sqlite3.connect(state)) as database:
            sample, pace = _Sample(database, finder.params), Pace()
            rest = rest_of(books, sample.books)
            for hits in _search(rest, finder, sample.floors, workers or os.cpu_count() or 1):
                sample.add(hits)
                if pace.is_due:
                    with pace.saving():
                        sample.save()
            write_contexts(path, sample.shuffled())
    except sqlite3.DatabaseError as error:
        raise PolysemError(
            f"cannot gather the contexts ({error}): check for a full disk, or delete {state}"
        ) from None


def _is_sound(state: Path) -> bool:
    """A database that changes in place has a checksum for each row."""
    with suppress(sqlite3.Error, UnicodeError), closing(sqlite3.connect(state)) as database:
        is_whole = database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        rows = database.execute("SELECT draw, word, context, checksum FROM hits")
        return is_whole and all(row == _with_checksum(*row[:3]) for row in rows)
    return False


def _with_checksum(draw: int, word: str, context: str) -> Stored:
    return draw, word, context, zlib.crc32(f"{draw} {word} {context}".encode())


def _stored(hits: list[Hit]) -> list[Stored]:
    return [_with_checksum(draw - SIGN, word, context) for draw, word, context in hits]


def write_contexts(path: Path, parts: Iterator[pd.DataFrame]) -> None:
    tables = (pa.Table.from_pandas(part, preserve_index=False) for part in parts)
    first = next(tables)
    with whole(path) as partial, pq.ParquetWriter(partial, first.schema) as writer:
        writer.write_table(first)
        for table in tables:
            writer.write_table(table)


def _search(
    books: Iterable[str], finder: HitFinder, floors: dict[str, int], workers: int
) -> Iterator[list[Stored]]:
    """In the order of the books, of which only a few are held at once."""
    if workers == 1:
        yield from (_stored(finder.hits(book, floors)) for book in books)
        return
    pending: deque[Future[list[Stored]]] = deque()
    with (
        scratch(Path(tempfile.gettempdir())) as folder,
        ProcessPoolExecutor(workers, initializer=_start_worker, initargs=(finder,)) as pool,
    ):
        for number, book in enumerate(books):
            # The pool's pipe would take this process longer than unpacking the book did.
            (file := folder / str(number)).write_bytes(book.encode(*QUICK_CODEC))
            pending.append(pool.submit(_hits, file, dict(floors)))
            if len(pending) > WAITING * workers:
                yield pending.popleft().result()
        yield from (job.result() for job in pending)


def _start_worker(finder: HitFinder) -> None:
    global _finder
    _finder = finder
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A forked worker that outlived a killed pass would hold the lock on its state."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _hits(file: Path, floors: dict[str, int]) -> list[Stored]:
    book = file.read_bytes().decode(*QUICK_CODEC)
    file.unlink()
    return _stored(_finder.hits(book, floors))


class _Sample:
    def __init__(self, database: sqlite3.Connection, params: ContextParams) -> None:
        self._database, self._params = database, params
        self.floors: dict[str, int] = {}  # a hit with a smaller hash can no longer be kept
        self._added: Counter[str] = Counter()  # since the word was last cut down
        database.executescript(
            "PRAGMA cache_size = -100000;"
            "PRAGMA threads = 2;"
            "CREATE TABLE IF NOT EXISTS hits (draw INTEGER PRIMARY KEY, word, context, checksum);"
            "CREATE INDEX IF NOT EXISTS by_word ON hits (word, draw);"
        )
        (self.books,) = database.execute("PRAGMA user_version").fetchone()  # that are done
        for (word,) in database.execute("SELECT DISTINCT word FROM hits").fetchall():
            self._cut_down(word)

    def save(self) -> None:
        self._database.execute(f"PRAGMA user_version = {self.books}")
        self._database.commit()

    def add(self, hits: list[Stored]) -> None:
        self._database.executemany("INSERT OR IGNORE INTO hits VALUES (?, ?, ?, ?)", hits)
        self._added.update(word for _, word, _, _ in hits)
        self.books += 1
        for word in [w for w, n in self._added.items() if n > self._params.per_word / 8]:
            self._cut_down(word)

    def _cut_down(self, word: str) -> None:
        self._added.pop(word, None)
        query = "SELECT draw FROM hits WHERE word = ? ORDER BY draw DESC LIMIT 1 OFFSET ?"
        for (floor,) in self._database.execute(query, [word, self._params.per_word - 1]).fetchall():
            self._database.execute("DELETE FROM hits WHERE word = ? AND draw < ?", [word, floor])
            self.floors[word] = floor + SIGN

    def shuffled(self) -> Iterator[pd.DataFrame]:
        for word in list(self._added):
            self._cut_down(word)
        query, dev_size = self._database.execute, self._params.dev_size
        distinct = query("SELECT min(draw) FROM hits GROUP BY context")
        draws = np.sort(np.fromiter((draw for (draw,) in distinct), np.int64))
        if len(draws) <= dev_size:
            raise PolysemError(
                f"the corpus has {len(draws)} contexts of the targets, but contexts.dev_size is "
                f"{dev_size}: lower it, or raise corpus.fraction"
            )
        np.random.RandomState(self._params.seed).shuffle(draws)
        for start in range(0, len(draws), ROW_GROUP):
            rows = query(
                IN_ORDER, [json.dumps(draws[start : start + ROW_GROUP].tolist())]
            ).fetchall()
            table = pd.DataFrame(rows, columns=["word", "context"])
            yield table.assign(dev=start + table.index < dev_size)
