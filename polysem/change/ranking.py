"""Words, ranked by how much their meaning differs between groups."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import Any

from polysem.change import accounting, exports, sample
from polysem.change.encoding import EncodedSample
from polysem.change.explanation import GAINED, LOST, explain, more_in, trends_between
from polysem.change.measure import Measured, measure, screening_score
from polysem.change.results import NUMBERS, SenseChange, WordChange
from polysem.change.sample import Samples
from polysem.change.sources import GroupedContexts, GroupedTexts
from polysem.change.verdicts import (
    FIRST_USES,
    LEAST_EFFECT,
    bars,
    candidate_count,
    candidates,
    verdicts,
)
from polysem.core import arguments
from polysem.core.account import Account, counted
from polysem.core.errors import PolysemError
from polysem.core.progress import progress, steps
from polysem.corpus.corpus import Corpus, existing
from polysem.corpus.groups import Grouping, Groups
from polysem.corpus.hits import Finder
from polysem.corpus.inputs import Source, contexts_of, table_of, words_of
from polysem.corpus.page import SUFFIXES as PAGES
from polysem.corpus.profiles import Profiles
from polysem.corpus.shares import TEXTS
from polysem.corpus.sorting import Sorted, entry_of, sorted_freely
from polysem.dictionaries.several import DictionaryLike, opened, paths_of
from polysem.induction.views import Views
from polysem.io.output import SUFFIXES, write_results, write_table
from polysem.io.places import check_place
from polysem.io.tables import Row, aliases_of
from polysem.model.sense_space import ModelLike, model_of
from polysem.report.figures import check_figures, file_stems, save_figure
from polysem.report.html import write_page
from polysem.text.languages import ENGLISH, given_code

MOST_DRAWN, MOST_OF_WORD = 500_000, 5000  # uses
TOP, VOCABULARY = 100, 3000  # words to pick: to study, and to screen
SCREENED_OUT = "no candidate: its first sample shows less change than the candidates'"
UNSOURCED = (
    "the uses' texts are unknown, or no group has two, so neighbouring uses are taken as one text. "
    "If a text's uses lie apart, chance cannot be told from change: add a file or title column"
)


class Changes:
    """Each word's change between the groups of the column `by`, the most changed first.

    `source`, `metadata`, `language`, `model` and the columns' names are as in `Study`.
    Without `words`, they are the table's, or the `top` commonest content words. `groups` gives the
    groups' order, or the years at which to cut. At most `uses` are drawn from each group, and a
    group with under `min_uses` leaves the word without a score. `fdr` is the share of false ones to
    allow among the changed words.

    With `discover`, each word is first judged by `screen` uses from each group, and only the best
    `candidates`, a quarter by default, are studied in full. `top` is 100, or then 3,000.

    `account` says what was read and left out, and `remarks` what to bear in mind.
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
        top: int | None = None,
        fdr: float = 0.05,
        seed: int = 0,
        grain: str = arguments.COARSE,
        date_order: str | None = None,
        discover: bool = False,
        screen: int | None = None,
        candidates: int | None = None,
        text_column: str | None = None,
        word_column: str | None = None,
    ) -> None:
        self._least = arguments.whole_number(min_uses, "min_uses", 2) or 2
        self._size = arguments.whole_number(uses, "uses", self._least) or self._least
        self._top = arguments.whole_number(top, "top", 1) or (VOCABULARY if discover else TOP)
        self._seed = arguments.whole_number(seed, "seed", 0) or 0
        if not isinstance(fdr, int | float) or not 0 < fdr < 1:
            raise PolysemError(f"fdr must lie between 0 and 1, not {fdr!r}")
        if not discover and (screen, candidates) != (None, None):
            raise PolysemError("--screen and --candidates need --discover")
        first = arguments.whole_number(screen, "screen", self._least) or FIRST_USES
        self._first = min(max(first, self._least), self._size) if discover else None
        self._candidates = arguments.whole_number(candidates, "candidates", 1)
        self._model, self._fdr, self._grain = model_of(model), fdr, arguments.grain(grain)
        self._inputs = [Path(x) for x in (source, metadata) if isinstance(x, str | Path)]
        self._dictionary = None if dictionary is None else opened(dictionary)
        self._inputs += paths_of(self._dictionary)
        self.model, self.account, self.remarks = self._model.name, Account(), list[str]()
        self._samples: Samples = {}  # each word's last
        code, asked = given_code(language), words_of(words)
        grouped = partial(Grouping, by=by, given=groups, date_order=date_order)
        self._source: GroupedContexts | GroupedTexts
        if table := table_of(source, metadata, aliases_of(text_column, word_column)):
            contexts = contexts_of(table, asked, code, self._model, self._dictionary)
            self._source = GroupedContexts(contexts, grouped, asked)
        else:
            if not isinstance(source, Corpus):
                source = Corpus(existing(source), metadata, code, model, self._dictionary)
            finder = Finder(self._dictionary)
            self._source = GroupedTexts(source, grouped, asked, self._top, self._model, finder)
        grouping, self.groups = self._source.by, self._source.groups
        self.by, self.is_ordered = grouping.name, grouping.is_ordered
        self._check_size(len(self._source.words))
        self._encoded = EncodedSample(self._model, grouping, self.groups, table is not None)
        self.words = self._ranked(self._source.words)
        del self._encoded, self._samples

    def _check_size(self, words: int) -> None:
        stages = [(words, self._size, "--uses, or use --discover")]
        if self._first:
            chosen = min(self._candidates or candidate_count(words), words)
            stages = [(words, self._first, "--screen"), (chosen, self._size, "--uses")]
        for count, size, remedy in stages:
            drawn = self._source.most_drawn(size)
            if drawn > MOST_OF_WORD or count * drawn > MOST_DRAWN:
                raise PolysemError(
                    f"{counted(count, 'word')} in {len(self.groups)} groups with {size:,} uses "
                    f"each pass the limit of {MOST_DRAWN:,} uses, or {MOST_OF_WORD:,} a word: "
                    f"lower {remedy}"
                )

    def _ranked(self, words: list[str]) -> list[WordChange]:
        blanks: dict[str, WordChange] = {}
        tested = 0
        if self._first:
            first = self._drawn(words, self._first, blanks)
            words, tested = self._screened(first, blanks), len(first)
        samples = self._drawn(words, self._size, blanks)
        self._add_to_account(blanks)
        self.languages = self._encoded.languages()
        found = self._studied(samples, blanks, tested or len(samples))
        if unsourced := sum(word.unit != TEXTS for word in found):
            self.remarks.append(f"for {counted(unsourced, 'word')}, {UNSOURCED}")
        found.sort(key=lambda word: (-(word.change or 0), word.p, word.word))
        return found + [blank for blank in blanks.values() if blank.reason]

    def _add_to_account(self, blanks: dict[str, WordChange]) -> None:
        unscored = {
            word: accounting.SCREENED if blank.reason == SCREENED_OUT else accounting.FEW
            for word, blank in blanks.items()
            if blank.reason
        }
        self.account.add(self._source.account(self._samples, unscored))
        self.account.add(accounting.of_words(self._samples, unscored))
        if self._dictionary is not None:
            self.account.add(self._dictionary.account.of("dictionary"))

    def _drawn(self, words: list[str], size: int, blanks: dict[str, WordChange]) -> Samples:
        """The samples that are large enough, encoded. Each word gets a result without a score."""
        samples = self._source.draw(words, size, self._seed)
        self._samples |= samples
        for word, found in samples.items():
            kept = (hit for hit in found.drawn if hit.group in self.groups)
            found.drawn = sorted(kept, key=lambda hit: (self.groups.index(hit.group), hit.place))
            blanks[word] = self._blank(word, found)
        samples = {word: found for word, found in samples.items() if not blanks[word].reason}
        self._encoded.encode([hit.use for found in samples.values() for hit in found.drawn])
        return samples

    def _screened(self, samples: Samples, blanks: dict[str, WordChange]) -> list[str]:
        """The candidates. Every other word is told so in its `reason`."""
        words = list(samples)
        scores = [
            screening_score(self._encoded.grouped(samples[w].drawn)) for w in _counting(words)
        ]
        chosen = candidates(scores, self._candidates or candidate_count(len(words)))
        blanks |= {word: replace(blanks[word], reason=SCREENED_OUT) for word in words}
        self.remarks.append(
            f"screened {counted(len(words), 'word')} by {self._first} uses a group, and studied "
            f"{len(chosen):,} in full; q allows for all that were screened"
        )
        return [words[n] for n in chosen]

    def _studied(
        self, samples: Samples, blanks: dict[str, WordChange], tested: int
    ) -> list[WordChange]:
        words = list(samples)
        found = [
            measure(self._encoded.grouped(samples[word].drawn), self.is_ordered, tested)
            for word in _counting(words)
        ]
        if (bar := round(max(bars(found), default=0), 2)) > LEAST_EFFECT:
            self.remarks.append(
                f"the words drift together between the groups, so a change takes an effect of "
                f"up to {bar}, and not {LEAST_EFFECT}"
            )
        judged = zip(_counting(words), found, verdicts(found, tested, self._fdr), strict=True)
        return [
            self._result(blanks[word], samples[word].drawn, measured, *verdict)
            for word, measured, verdict in judged
        ]

    def _blank(self, word: str, word_sample: sample.Sample) -> WordChange:
        drawn = Counter(use.group for use in word_sample.drawn)
        counts = {group: drawn[group] for group in self.groups}
        few = [f"{counted(n, 'use')} in {group}" for group, n in counts.items() if n < self._least]
        reason = f"too few uses: {', '.join(few[:5])}, and it takes {self._least}" if few else None
        found = {group: word_sample.found[group] for group in self.groups}
        return WordChange(self._source.name(word), uses=counts, found=found, reason=reason)

    def _result(
        self,
        blank: WordChange,
        drawn: list[sample.Drawn],
        found: Measured,
        q: float,
        is_changed: bool,
    ) -> WordChange:
        senses = self._senses(drawn, found.between, is_changed)
        first, second = (self.groups[n] for n in found.between)

        def named(said: str) -> list[str]:
            return [sense.name or sense.sense for sense in senses if sense.trend == said]

        return replace(
            blank,
            **{name: round(getattr(found, name), 4) for name in NUMBERS},
            p=_short(found.p),
            q=_short(q),
            changed=is_changed,
            between=(first, second),
            unit=found.unit,
            gained=named(GAINED),
            lost=named(LOST),
            more_in={g: names for g in (first, second) if (names := named(more_in(g)))},
            reason=f"so few {found.unit} cannot show a difference" if found.is_hopeless else None,
            senses=senses,
        )

    def _senses(
        self, drawn: list[sample.Drawn], between: tuple[int, int], is_changed: bool
    ) -> list[SenseChange]:
        uses, grouped = [hit.use for hit in drawn], self._encoded.grouped(drawn)
        views = Views(self._model, uses, (grouped.senses, grouped.states))
        trends = trends_between(grouped, between, self.groups, self.is_ordered)
        profiles = Profiles(self._sorted(uses[0].lemma, drawn, views))
        said = trends if is_changed else lambda _: None
        return explain(profiles, drawn, self.groups, said, self._source.table)

    def _sorted(self, word: str, drawn: list[sample.Drawn], views: Views) -> Sorted:
        forms = self._model.morphology(drawn[0].use.language or ENGLISH)
        entry = () if self._dictionary is None else entry_of(self._dictionary, word, forms)
        return sorted_freely(word, views, entry, self._grain)

    def __iter__(self) -> Iterator[WordChange]:
        return iter(self.words)

    def __len__(self) -> int:
        return len(self.words)

    @property
    def columns(self) -> list[str]:
        return list(exports.word_row(WordChange(""), self.groups, self.is_ordered))

    @property
    def rows(self) -> list[Row]:
        """A row for each word, with plain cells."""
        return [exports.word_row(word, self.groups, self.is_ordered) for word in self]

    @property
    def sense_rows(self) -> list[Row]:
        """A row for each sense of each word, with its count, share and example in each group."""
        return [row for word in self for row in exports.sense_rows(word, self.groups)]

    @property
    def records(self) -> list[Row]:
        """Each word with its senses inside it, as JSON has them."""
        return [asdict(word) | {"between": word.between and list(word.between)} for word in self]

    def write(self, path: str | Path) -> None:
        """The `rows`, or to a JSON file the `records`."""
        write_results(Path(path), self, self._inputs)

    def write_senses(self, path: str | Path) -> None:
        check_place(Path(path), SUFFIXES, self._inputs)
        write_table(Path(path), exports.sense_columns(self.groups), self.sense_rows)

    def figures(self, folder: str | Path, figure_format: str = "svg") -> list[Path]:
        """Save the ranking and each changed word's shares, as "svg" or "png". Returns the files."""
        check_figures(Path(folder), figure_format)
        changed = [word for word in self if word.changed]
        names = ["ranking", *(f"{stem}-shares" for stem in file_stems(w.word for w in changed))]
        paths = [Path(folder, f"{name}.{figure_format}") for name in names]
        for path in paths:
            check_place(path, [], self._inputs)
        save_figure(exports.ranking_figure(self.words, f"Change by {self.by}"), paths[0])
        for word, path in zip(changed, paths[1:], strict=True):
            save_figure(exports.shares_figure(word, self.groups), path)
        return paths

    def page(self) -> dict[str, Any]:
        """What the report shows, as plain values."""
        words = [record for record in self.records if record["reason"] != SCREENED_OUT]
        remarks = [f"{remark[0].upper()}{remark[1:]}." for remark in self.remarks]
        source = Path(str(self._source.table.path)).resolve().name
        about: dict[str, Any] = {
            "by": self.by,
            "groups": self.groups,
            "fdr": self._fdr,
            "model": self.model,
        }
        about["account"] = self.account.lines()
        return about | {"source": source, "words": words, "remarks": remarks}

    def report(self, path: str | Path) -> None:
        """One page that needs no network."""
        check_place(Path(path), PAGES, self._inputs)
        write_page(Path(path), "change", **self.page())


def _counting(words: list[str]) -> Iterable[str]:
    return progress("measure", steps("measure", words, len(words)), total=len(words), leave=False)


def _short(number: Any) -> float:
    return float(f"{number:.3g}")
