"""The suite: sets of uses that are labelled with the senses of some dictionary.

SemCor alone would favour the first sense, and hide what the topic is worth. So the scorer is fitted
on several sets, and chosen and scored on more.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import astuple, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self, TypeVar

from pydantic import Field, PositiveInt

from polysem.core.files import read_json, write_json
from polysem.core.keys import content_key
from polysem.core.use import Use
from polysem.datasets.coarsewsd import read_coarsewsd
from polysem.datasets.dictionary_sets import elexis_files, elexis_labels, elexis_uses
from polysem.datasets.english_wiktionary import read_entries
from polysem.datasets.keys import read_keys
from polysem.datasets.masc import counted_map, read_masc
from polysem.datasets.mucow import TranslatedWord, read_mucow
from polysem.datasets.splits import part_of
from polysem.datasets.uses import read_uses, write_uses
from polysem.dictionaries.dictionary import Dictionary
from polysem.dictionaries.english import English
from polysem.dictionaries.lemmas import Lemmatizer
from polysem.dictionaries.sense import Sense, pos_of, sense_from
from polysem.dictionaries.sources import TAB_FILES
from polysem.dictionaries.uses import unseen_in
from polysem.dictionaries.wordnet import WordNet
from polysem.dictionaries.wordnets import tab_senses
from polysem.fitting.space.params import ShippedSection
from polysem.io.tables import cell, read_table
from polysem.text.languages import ENGLISH
from polysem.text.morphologies import morphology
from polysem.text.window import SENTENCE, window

RAW, SUITE, SEMCOR = Path("data/raw"), Path("data/suite"), Path("data/english/semcor.parquet")
COARSEWSD_SENSES = Path("shipped/coarsewsd-senses.tsv")
# The parts that are stored. A train part is there to be fitted on. The heads have seen SemCor's and
# MASC's, so their dev parts serve instead; CoarseWSD and ELEXIS are for evaluation only.
FITTED = {
    "semcor": "dev",
    "masc": "dev",
    "wiktionary": "train",
    "mucow": "train",
    "mucow_wordnet": "train",
}
SETS = (*FITTED, "coarsewsd", "coarsewsd_wordnet", "elexis")
STORED = list(dict.fromkeys([*FITTED.items(), *((name, "dev") for name in SETS)]))

Item = TypeVar("Item")
Labelled = Iterator[tuple[Use, list[str]]]


class SuiteParams(ShippedSection):
    section = "suite"
    masc_sentences: PositiveInt
    wiktionary_entries: dict[str, PositiveInt]  # by part
    most_senses: int = Field(ge=2)  # of an entry of Wiktionary
    mucow_uses: dict[str, PositiveInt]  # of a sense, by part
    coarsewsd_uses: dict[str, PositiveInt]  # the same
    elexis_languages: list[str]
    elexis_dev_share: float = Field(gt=0, le=1)


class LabelledSet(NamedTuple):
    """Without `senses`, the dictionary is English WordNet."""

    uses: list[Use]
    gold: dict[str, list[str]]  # by a use's id: the ids of senses, any of which is right
    senses: list[Sense]

    @classmethod
    def of(cls, labelled: Iterable[tuple[Use, list[str]]], senses: Iterable[Sense] = ()) -> Self:
        pairs = list(labelled)
        return cls([use for use, _ in pairs], {use.id: ids for use, ids in pairs}, list(senses))

    def save(self, name: str, part: str) -> None:
        write_uses(SUITE / f"{name}.{part}.parquet", self.uses)
        senses = list(map(astuple, self.senses))
        write_json(SUITE / f"{name}.{part}.json", {"gold": self.gold, "senses": senses})

    @classmethod
    def load(cls, name: str, part: str) -> Self:
        stored = read_json(SUITE / f"{name}.{part}.json")
        uses = read_uses(SUITE / f"{name}.{part}.parquet")
        return cls(uses, stored["gold"], list(map(sense_from, stored["senses"])))


def _drawn(items: Iterable[Item], count: int, name: Callable[[Item], str] = str) -> list[Item]:
    """The same ones on every machine, in an order that has nothing to do with the alphabet."""
    return sorted(items, key=lambda item: content_key(name(item)))[:count]


class SuiteReader:
    """Each method makes a part of the set of its name."""

    def __init__(self, params: SuiteParams | None = None) -> None:
        self._params, self._wordnet = params or SuiteParams.load(), WordNet(RAW / "wordnet")

    def read(self, name: str, part: str) -> LabelledSet:
        found: LabelledSet = getattr(self, name)(part)
        return found

    def semcor(self, part: str) -> LabelledSet:
        """Words whose lemma is missing from the training part of their document. On the others a
        head is right more often than on any text that a user brings.
        """
        train, gold = (read_keys(Path(f"data/split/{name}.key")) for name in ("train", part))
        trained = {(n.partition(".")[0], keys[0].partition("%")[0]) for n, keys in train.items()}
        return LabelledSet.of(
            (replace(use, language=ENGLISH), gold[use.id])
            for use in read_uses(SEMCOR)
            if use.id in gold and (use.id.partition(".")[0], use.lemma) not in trained
        )

    def masc(self, part: str) -> LabelledSet:
        tagged = list(masc_uses(self._wordnet, part))
        texts = set(_drawn({use.text for use, _ in tagged}, self._params.masc_sentences))
        return LabelledSet.of((use, keys) for use, keys in tagged if use.text in texts)

    def wiktionary(self, part: str) -> LabelledSet:
        """An entry's examples are its uses, less those that are in WiC."""
        entries = [
            (word, pos, senses)
            for word, pos, senses in read_entries(RAW / "wiktionary_en")
            if word.isalpha() and part_of(word) == part
            if 2 <= len(senses) <= self._params.most_senses
            if sum(bool(sense.examples) for sense in senses) >= 2
        ]
        forms, senses, gold = English(Lemmatizer(self._wordnet)), [], {}
        count = self._params.wiktionary_entries[part]
        for word, pos, listed in _drawn(entries, count, lambda entry: entry[0] + entry[1]):
            for number, (etymology, definition, examples) in enumerate(listed, 1):
                name = f"{word}.{pos}.{number}"
                senses.append(
                    Sense(word, name, definition, (), pos, ENGLISH, family=str(etymology))
                )
                for place, text in enumerate(examples):
                    for span in forms.spans(text, word)[:1]:
                        gold[Use(text, *span, word, pos, f"{name}.{place}", ENGLISH)] = [name]
        kept = unseen_in(gold, read_uses(Path("data/english/wic.parquet")))
        return LabelledSet.of(((use, gold[use]) for use in kept), senses)

    @cached_property
    def _translated(self) -> list[TranslatedWord]:
        return list(read_mucow(RAW / "mucow"))

    def _mucow_senses(self, part: str) -> Iterator[tuple[TranslatedWord, list[Use]]]:
        by_sense = defaultdict(list)
        for number, row in enumerate(self._translated):
            if part_of(row.word) == part:
                by_sense[row._replace(text="")].append((str(number), row.text))
        for sense, texts in sorted(by_sense.items()):
            forms = morphology(sense.language)
            uses = [
                Use(text, *span, sense.word, "n", number, sense.language)
                for number, text in _drawn(texts, self._params.mucow_uses[part])
                for span in forms.spans(text, sense.word)[:1]
            ]
            yield sense, uses

    def mucow(self, part: str) -> LabelledSet:
        """A sense's translations are its definition."""
        senses, labelled = list[Sense](), []
        for (language, word, _, translations), uses in self._mucow_senses(part):
            name, definition = f"{language}.{word}.{len(senses)}", ", ".join(translations)
            senses.append(Sense(word, name, definition, (), "n", language))
            labelled += [(use, [name]) for use in uses]
        sizes = Counter((sense.language, sense.word) for sense in senses)
        return LabelledSet.of((p for p in labelled if sizes[p[0].language, p[0].lemma] > 1), senses)

    def mucow_wordnet(self, part: str) -> LabelledSet:
        """With the language's own wordnet, where a synset is right if it has a translation."""
        by_sense, senses, labelled = list(self._mucow_senses(part)), {}, []
        for language in sorted({sense.language for sense, _ in by_sense} & TAB_FILES.keys()):
            dictionary = Dictionary(tab_senses(RAW / "omw" / TAB_FILES[language], self._wordnet))
            for sense, uses in (pair for pair in by_sense if pair[0].language == language):
                entry = dictionary.senses(sense.word, "n")
                synsets = {
                    s.synset for x in sense.translations for s in self._wordnet.senses(x, "n")
                }
                if 0 < len(right := [s.id for s in entry if s.synset in synsets]) < len(entry):
                    senses[language, sense.word] = entry
                    labelled += [(use, right) for use in uses]
        return LabelledSet.of(labelled, (sense for entry in senses.values() for sense in entry))

    def _coarsewsd_uses(self, part: str) -> Labelled:
        by_class = defaultdict(list)
        for use, label in read_coarsewsd(RAW / "coarsewsd", part):
            by_class[f"{use.lemma}.{label}"].append(use)
        for name, uses in sorted(by_class.items()):
            drawn = _drawn(uses, self._params.coarsewsd_uses[part], lambda use: use.id)
            yield from ((use, [name]) for use in drawn)

    def coarsewsd(self, part: str) -> LabelledSet:
        """With one typed line for each class."""
        senses = [
            Sense(row["word"], f"{row['word']}.{row['sense']}", row["definition"], language=ENGLISH)
            for row in read_table(COARSEWSD_SENSES).rows
        ]
        return LabelledSet.of(self._coarsewsd_uses(part), senses)

    def coarsewsd_wordnet(self, part: str) -> LabelledSet:
        """A use of a class that WordNet lacks has no right sense."""
        keys = coarsewsd_keys()
        return LabelledSet.of((use, keys[name]) for use, [name] in self._coarsewsd_uses(part))

    def elexis(self, part: str) -> LabelledSet:
        """The words whose label is one of several senses that are listed for them."""
        senses, labelled = dict[Sense, None](), []
        share = self._params.elexis_dev_share if part == "dev" else 1
        for language in self._params.elexis_languages:
            dictionary = Dictionary(elexis_files(RAW / "elexis", language)[1])
            gold = elexis_labels(RAW / "elexis", language)
            uses = list(elexis_uses(RAW / "elexis", language, part))
            texts = list(dict.fromkeys(use.text for use in uses))
            kept = set(texts[:: round(1 / share)])
            for use in (use for use in uses if use.text in kept):
                entry = [s for s in dictionary.senses(use.lemma, use.pos) if s.word == use.lemma]
                if gold.get(use.id) in [sense.id for sense in entry]:
                    senses |= dict.fromkeys(replace(sense, language=language) for sense in entry)
                    known = replace(use, pos=pos_of(use.pos), id=f"{language}.{use.id}")
                    labelled.append((replace(known, language=language), [gold[use.id]]))
        return LabelledSet.of(labelled, senses)


def suite_windows(is_multilingual: bool) -> dict[str, list[Use]]:
    """What an encoder reads of the stored parts, with the uses of a sentence together."""
    uses = (use for name, part in STORED for use in LabelledSet.load(name, part).uses)
    windows = {(w.text, w.start, w.end): w for use in uses for w in [window(use, SENTENCE)]}
    ordered = [windows[place] for place in sorted(windows, key=lambda p: (len(p[0]), p))]
    sets = {"suite_english": [use for use in ordered if use.language == ENGLISH]}
    others = {"suite_others": [use for use in ordered if use.language != ENGLISH]}
    return sets | others if is_multilingual else sets


def suite_definitions() -> list[Use]:
    """Those that are not WordNet's."""
    senses = (sense for name, part in STORED for sense in LabelledSet.load(name, part).senses)
    texts = {sense.definition_use() for sense in senses if sense.definition and not sense.synset}
    return sorted(texts, key=lambda use: (len(use.text), use.text, use.end))


def masc_uses(wordnet: WordNet, part: str) -> Labelled:
    """Those whose label rules out some of the word's senses. MASC also tags auxiliaries."""
    train, semcor = read_keys(Path("data/split/train.key")), read_uses(SEMCOR)
    tagged = ((use, train[use.id][0]) for use in semcor if use.id in train)
    for use, keys in read_masc(RAW / "masc", part, counted_map(RAW / "masc", wordnet.keys, tagged)):
        listed = [sense.key for sense in wordnet.senses(use.lemma, use.pos)]
        right = [key for key in keys if key in listed]
        if len(right) < len(listed) and use.lemma not in ("be", "have"):
            yield replace(use, language=ENGLISH), right


def coarsewsd_keys() -> dict[str, list[str]]:
    """For each class, the senses of WordNet that count as right."""
    rows = read_table(COARSEWSD_SENSES).rows
    return {f"{row['word']}.{row['sense']}": cell(row, "wordnet").split() for row in rows}
