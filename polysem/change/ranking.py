"""Words, ranked by how much their meaning differs between groups."""

import warnings
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, fields, replace
from pathlib import Path
from typing import Any

import numpy as np
from scipy.stats import false_discovery_control

from polysem.change import sample
from polysem.change.explanation import explain
from polysem.change.measure import Floats, measure
from polysem.change.results import WordChange
from polysem.core import arguments
from polysem.core.errors import PolysemError, PolysemWarning
from polysem.core.progress import progress, steps
from polysem.core.use import Use
from polysem.corpus.context_table import ContextTable, word_of
from polysem.corpus.corpus import Corpus, existing
from polysem.corpus.groups import BLANK, Grouping, Groups
from polysem.corpus.hits import left_out_note
from polysem.corpus.inputs import Source, table_of, words_of
from polysem.corpus.page import SUFFIXES as PAGES
from polysem.corpus.profiles import Profiles
from polysem.corpus.sorting import entry_of, sorted_freely
from polysem.dictionaries.several import DictionaryLike, opened, paths_of
from polysem.induction.views import Views
from polysem.io.output import SUFFIXES, write_table
from polysem.io.places import check_place
from polysem.io.tables import Row, Table
from polysem.model.sense_space import ModelLike, model_of
from polysem.model.splitting import forms_of
from polysem.report.html import counted, write_page
from polysem.text.languages import ENGLISH, given_code, name_of
from polysem.text.window import SENTENCE, window

MOST_GROUPS, MOST_DRAWN, MOST_OF_WORD = 50, 500_000, 5000  # the last two are uses
SHUFFLES = 60  # at most, for each word of the list, so that its least p can pass the control


class Changes:
    """Each word's change between the groups of the column `by`, the most changed first.

    `source`, `metadata`, `language` and `model` are as in `Study`. Without `words`, they are the
    table's, or the `top` commonest content words. `groups` gives the groups' order, or the years at
    which to cut. At most `uses` are drawn from each group, and a group with under `min_uses` leaves
    the word without a score. `fdr` is the share of false ones to allow among the changed words.
    """

    def __init__(
        self,
        source: Source,
        by: str,
        words: str | Iterable[str] | None = None,
        *,
        groups: Groups = None,
        dictionary: DictionaryLike | None = None,
        metadata: str | Path | None = None,
        language: str | None = None,
        model: ModelLike = "default",
        uses: int = 100,
        min_uses: int = 4,
        top: int = 100,
        fdr: float = 0.05,
        seed: int = 0,
    ) -> None:
        self._least = arguments.whole_number(min_uses, "min_uses", 2) or 2
        size = arguments.whole_number(uses, "uses", self._least) or self._least
        self._top = arguments.whole_number(top, "top", 1) or 1
        self._seed = arguments.whole_number(seed, "seed", 0) or 0
        if not isinstance(fdr, int | float) or not 0 < fdr < 1:
            raise PolysemError(f"fdr must lie between 0 and 1, not {fdr!r}")
        self._model, self._fdr = model_of(model), fdr
        self._inputs = [Path(x) for x in (source, metadata) if isinstance(x, str | Path)]
        self._dictionary = None if dictionary is None else opened(dictionary)
        self._inputs += paths_of(self._dictionary)
        self.notes: list[str] = []
        code, asked = given_code(language), words_of(words)
        if table := table_of(source, metadata):
            samples = self._of_table(table, by, groups, asked, code, size)
        else:
            corpus = (
                source
                if isinstance(source, Corpus)
                else Corpus(existing(source), metadata, code, model)
            )
            samples = self._of_corpus(corpus, by, groups, asked, size)
        self.model = self._model.name
        self.words = self._ranked(samples, is_table=table is not None)

    def _group(self, table: Table, by: Grouping, words: int, size: int) -> None:
        self._table, self._by = table, by
        self.by, self.groups = by.name, [name for name in by.names if name != BLANK]
        if len(self.groups) < 2:
            names = ", ".join(self.groups) or "none"
            raise PolysemError(f"--by {by.name} must make two groups or more, and makes: {names}")
        if len(self.groups) > MOST_GROUPS:
            raise PolysemError(
                f"--by {by.name} makes {len(self.groups):,} groups, over the limit of "
                f"{MOST_GROUPS}: name some with --groups, or give it the years at which to cut"
            )
        if BLANK in by.names:
            warnings.warn(f"what has no {by.name} is left out", PolysemWarning, stacklevel=3)
        if size * len(self.groups) > MOST_OF_WORD or words * size * len(self.groups) > MOST_DRAWN:
            raise PolysemError(
                f"{counted(words, 'word')} in {len(self.groups)} groups with {size:,} uses each "
                f"pass the limit of {MOST_DRAWN:,} uses, or {MOST_OF_WORD:,} a word: lower --uses"
            )

    def _of_table(
        self, table: Table, by: str, groups: Groups, words: list[str], code: str | None, size: int
    ) -> dict[str, sample.Sample]:
        contexts = ContextTable(table, words, code, self._model)
        asked = [word_of({"word": word}, "word") for word in words] or list(contexts.groups)
        largest = max(map(len, contexts.groups.values()))
        grouping = Grouping(table, by, contexts.rows, given=groups)
        self._group(
            table, grouping, len(asked), min(size, -(-largest // len(grouping.names or "_")))
        )
        found = sample.from_table(contexts, grouping, asked, size, self._seed)
        # A word goes by the table's own name for it, such as DWUG's attack_nn.
        column = table.column("word")
        self._names = {
            w: str(contexts.rows_of(w)[0].get(column or "") or w).strip() for w in contexts.groups
        }
        return found

    def _of_corpus(
        self, corpus: Corpus, by: str, groups: Groups, words: list[str], size: int
    ) -> dict[str, sample.Sample]:
        table, self._names = Table(corpus.path, [*corpus.columns(), "line"], iter([])), {}
        texts = [(text.labels, len(text.numbers)) for text in corpus.texts]
        self._group(
            table,
            grouping := Grouping(table, by, [], texts, groups),
            len(words) or self._top,
            size,
        )
        self.notes += [f"searched {len(texts):,} texts, {corpus.words:,} words", corpus.account]
        words = words or sample.frequent_words(corpus.texts, grouping, self.groups, self._top)
        found = sample.from_texts(self._model, corpus.texts, grouping, words, size, self._seed)
        name = words[0] if len(words) == 1 else "the sample"
        self.notes[1:1] = left_out_note(name, (x for s in found.values() for x in s.left_out))
        return found

    def _ranked(self, samples: dict[str, sample.Sample], is_table: bool) -> list[WordChange]:
        for word_sample in samples.values():
            word_sample.drawn = [drawn for drawn in word_sample.drawn if drawn.group in self.groups]
        blanks = {word: self._blank(word, word_sample) for word, word_sample in samples.items()}
        scored = [word for word, blank in blanks.items() if not blank.reason]
        vectors = self._encoded([d.use for word in scored for d in samples[word].drawn], is_table)
        found = [
            self._measured(blanks[word], samples[word].drawn, vectors, len(scored))
            for word in progress(
                "measure", steps("measure", scored, len(scored)), total=len(scored), leave=False
            )
        ]
        rates = false_discovery_control([word.p for word in found]) if found else []
        found = [
            replace(word, p=_short(word.p), q=_short(q), changed=bool(q <= self._fdr))
            for word, q in zip(found, rates, strict=True)
        ]
        found.sort(key=lambda word: (-(word.change or 0), word.word))
        return found + [blank for blank in blanks.values() if blank.reason]

    def _blank(self, word: str, word_sample: sample.Sample) -> WordChange:
        drawn = Counter(use.group for use in word_sample.drawn)
        counts = {group: drawn[group] for group in self.groups}
        few = [f"{counted(n, 'use')} in {group}" for group, n in counts.items() if n < self._least]
        reason = f"too few uses: {', '.join(few[:5])}, and it takes {self._least}" if few else None
        found = {group: word_sample.found[group] for group in self.groups}
        return WordChange(self._names.get(word, word), uses=counts, found=found, reason=reason)

    def _encoded(self, uses: Sequence[Use], is_table: bool) -> dict[Use, tuple[Floats, Floats]]:
        """The words of one sentence share its pass, and like lengths share a batch. Every batch is
        kept in the cache, so the same command resumes.
        """
        languages = defaultdict(list)
        found: dict[Use, tuple[Floats, Floats]] = {}
        for use in dict.fromkeys(uses):
            languages[use.language or ENGLISH].append(use)
        self.notes.append(f"language: {'; '.join(map(name_of, languages)) or 'none'}")
        for code, same_language in languages.items():
            side = (self._model.window(code) if is_table else None) or SENTENCE
            texts = {use: window(use, side).text for use in same_language}
            same_language.sort(key=lambda use: (len(texts[use]), texts[use], use.start, use.lemma))
            senses, states = self._model.states(same_language, True, side)
            found |= dict(zip(same_language, zip(senses, states, strict=True), strict=True))
        return found

    def _measured(
        self,
        blank: WordChange,
        drawn: list[sample.Drawn],
        vectors: dict[Use, tuple[Floats, Floats]],
        words: int,
    ) -> WordChange:
        uses, by = [hit.use for hit in drawn], self._by
        senses, is_one = (
            np.stack([vectors[use][0] for use in uses]),
            len({u.language for u in uses}) == 1,
        )
        # Two languages' encoders share only the sense space.
        states = np.stack([vectors[use][1] for use in uses]) if is_one else senses
        groups = np.array([self.groups.index(hit.group) for hit in drawn])
        sources = [by.source(hit.row) for hit in drawn]
        forms = forms_of([window(use, 1) for use in uses])  # in one spelling
        found = measure(senses, states, groups, forms, sources, by.is_ordered, SHUFFLES * words)
        first, second = (self.groups[n] for n in found.between)
        border = found.between[1]
        sides = (
            (self.groups[:border], self.groups[border:]) if by.is_ordered else ([first], [second])
        )
        word, unit = uses[0].lemma, "texts" if found.by_text else "uses"
        language = self._model.morphology(uses[0].language or ENGLISH)
        entry = () if self._dictionary is None else entry_of(self._dictionary, word, language)
        profiles = Profiles(sorted_freely(word, Views(self._model, uses, (senses, states)), entry))
        changes = explain(profiles, drawn, self.groups, sides, self._table)
        return replace(
            blank,
            change=round(found.change, 4),
            low=round(found.low, 4),
            high=round(found.high, 4),
            shuffled=round(found.shuffled, 4),
            p=found.p,
            between=(first, second),
            unit=unit,
            gained=[sense.name or sense.sense for sense in changes if sense.trend == "gained"],
            lost=[sense.name or sense.sense for sense in changes if sense.trend == "lost"],
            reason=f"so few {unit} cannot show a difference" if found.is_hopeless else None,
            senses=changes,
        )

    def __iter__(self) -> Iterator[WordChange]:
        return iter(self.words)

    def __len__(self) -> int:
        return len(self.words)

    @property
    def columns(self) -> list[str]:
        return [field.name for field in fields(WordChange)]

    @property
    def rows(self) -> list[Row]:
        """The table that `write` writes."""
        return [asdict(word) | {"between": word.between and list(word.between)} for word in self]

    def write(self, path: str | Path) -> None:
        check_place(Path(path), SUFFIXES, self._inputs)
        write_table(Path(path), self.columns, self.rows)

    def page(self) -> dict[str, Any]:
        """What the report shows, as plain values."""
        source = Path(str(self._table.path)).resolve().name
        about = {"by": self.by, "groups": self.groups, "fdr": self._fdr, "model": self.model}
        return about | {"source": source, "words": self.rows}

    def report(self, path: str | Path) -> None:
        """One page that needs no network."""
        check_place(Path(path), PAGES, self._inputs)
        write_page(Path(path), "change", **self.page())


def _short(number: Any) -> float:
    return float(f"{number:.3g}")
