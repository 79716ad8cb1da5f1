"""`polysem audit` for entries of the Russian wordnet against `classics`, with `fast` and 40 uses
each, beside the time that its encoder takes in that run.

The entries are a random 500 of those whose headword has 40 forms or more in the texts. Arguments
give another number of entries, and another folder of texts.
"""

import random
import shutil
import sys
import tempfile
import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from unittest.mock import patch

from benchmarks.measure import Work, fresh_cache, measure, show_ratio
from polysem import Corpus, Dictionary
from polysem.cli.main import main as polysem
from polysem.core.files import write_lines
from polysem.core.use import Use
from polysem.encoder.model import Encoder
from polysem.encoder.states import States

CORPUS, WORDNET, USES = "data/raw/corpus", "data/raw/omw/wikt/wn-wikt-rus.tab", 40


def chosen_words(entries: int, texts: str) -> list[str]:
    words = [word for word in Dictionary(WORDNET).words() if word.isalpha()]
    some = random.Random(0).sample(words, min(10 * entries, len(words)))
    counts = Corpus(texts, model="fast").counts(some)
    return [word for word in some if counts[word] >= USES][:entries]


def audit(words: list[str], texts: str) -> Work:
    folder, seconds, encode = Path(tempfile.mkdtemp(dir="data")), [], Encoder.encode
    fresh_cache(folder / "cache")
    write_lines(folder / "words.txt", words)

    def timed(self: Encoder, uses: Sequence[Use], padded: bool = True) -> States:
        start, states = time.perf_counter(), encode(self, uses, padded)
        seconds.append(time.perf_counter() - start)
        return states

    def work() -> None:
        options = f"--words {folder}/words.txt --uses {USES} --model fast -o {folder}/out.tsv"
        start = time.perf_counter()
        with patch.object(Encoder, "encode", timed):
            polysem(["audit", texts, "--dictionary", WORDNET, *options.split()])
        print(f"encoding: {sum(seconds):.0f} s")
        show_ratio("all of it, over its encoding", (time.perf_counter() - start) / sum(seconds))
        shutil.rmtree(folder)

    return work


def main(entries: str = "500", texts: str = CORPUS) -> None:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:  # which frees the texts again
        words = pool.submit(chosen_words, int(entries), texts).result()
    measure({f"audit, {len(words)} entries": partial(audit, words, texts)})


if __name__ == "__main__":
    main(*sys.argv[1:])
