"""Wordnets: Princeton's files, the Open Multilingual Wordnet's `.tab` files, and WN-LMF.

A synset without a definition of its own takes the English one, through the interlingual index.
"""

import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from polysem.core.errors import PolysemError
from polysem.dictionaries.sense import Inflection, Sense, pos_of
from polysem.dictionaries.wordnet import SUPERSENSES, WordNet, WordSense
from polysem.download.wordnet import english_wordnet
from polysem.io.packed import File
from polysem.io.plain import read_lines
from polysem.text.languages import ENGLISH, cell_code

WORDNET = "wordnet"  # as a family: a wordnet says nothing of etymologies


def english_sense(wordnet: WordNet, word: str, key: str, name: str) -> Sense:
    """It has none of WordNet's examples: the shipped vectors were trained on those."""
    synset = wordnet.synset(name)
    return Sense(
        word,
        key,
        synset.definition,
        pos=name[-1],
        language=ENGLISH,
        synset=name,
        synset_name=wordnet.name_of(synset),
        ili=wordnet.ili(name),
        supersense=SUPERSENSES[synset.lexicographer_file],
        gloss=(", ".join(synset.lemmas[:3]), synset.definition),
        is_name=synset.is_proper(word),
        family=WORDNET,
    )


def counted_sense(wordnet: WordNet, lemma: str, sense: WordSense) -> Sense:
    """One of English WordNet itself, whose order and counts are those of this very word."""
    found = english_sense(wordnet, lemma.replace("_", " "), sense.key, sense.synset)
    return replace(found, count=sense.count, rank=sense.rank)


def princeton_senses(wordnet: WordNet) -> Iterator[Sense]:
    for (lemma, _), senses in wordnet.entries.items():
        yield from (counted_sense(wordnet, lemma, sense) for sense in senses)


def tab_senses(file: File, english: WordNet | None = None) -> Iterator[Sense]:
    """A sense's id is its synset's. These files have no order, so English counts give one."""
    words, definitions, language = [], {}, None
    for number, line in enumerate(read_lines(file), 1):
        cells = [cell.strip() for cell in line.split("\t")]
        if line.startswith("#") or not line.strip():
            language = language or (cell_code(cells[1]) if len(cells) > 2 else None)
        elif len(cells) < 3 or not cells[0][:8].isdecimal():
            raise PolysemError(f"{file}, line {number}: expected a synset, a kind and a value")
        elif (kind := cells[1].rpartition(":")[2]) == "lemma":
            words.append((cells[2].replace("_", " "), cells[0].replace("-s", "-a")))
        elif kind == "def":
            definitions[cells[0].replace("-s", "-a")] = cells[-1]
    english, counts = english or WordNet(english_wordnet()), Counter[str]()
    for sense in (sense for senses in english.entries.values() for sense in senses):
        counts[sense.synset] += sense.count
    for word, name in sorted(dict.fromkeys(words), key=lambda pair: -counts[pair[1]]):
        if name not in english.ilis:
            yield Sense(word, name, definitions.get(name), pos=pos_of(name[-1]), language=language)
            continue
        linked = english_sense(english, word, name, name)
        yield replace(
            linked, definition=definitions.get(name, linked.definition), language=language
        )


def lmf_senses(path: Path) -> Iterator[Sense | Inflection]:
    """From an XML file, also packed, or a package or a collection of those."""
    import wn
    from wn import lmf, project

    @cache
    def index() -> tuple[WordNet, dict[str, str]]:
        english = WordNet(english_wordnet())
        return english, {ili: name for name, ili in english.ilis.items()}

    def linked(word: str, key: str, ili: str) -> Sense | None:
        english, names = index()
        return english_sense(english, word, key, names[ili]) if ili in names else None

    try:
        for package in project.iterpackages(path):
            for lexicon in lmf.load(package.resource_file(), progress_handler=None)["lexicons"]:
                yield from _lexicon(lexicon, linked)
    except (wn.Error, AssertionError, KeyError, SyntaxError, UnicodeError) as error:
        raise PolysemError(f"{path} is not a wordnet in WN-LMF that can be read: {error}") from None


def _lexicon(
    lexicon: Any, linked: Callable[[str, str, str], Sense | None]
) -> Iterator[Sense | Inflection]:
    synsets = {synset["id"]: synset for synset in lexicon.get("synsets", [])}
    entries = [entry for entry in lexicon.get("entries", []) if not entry.get("external")]
    language, members = cell_code(lexicon["language"]), defaultdict(list)
    for entry in entries:
        for number, sense in enumerate(entry.get("senses", []), 1):
            members[sense["synset"]].append((sense["id"], entry["lemma"]["writtenForm"], number))
    for entry in entries:
        word, tag = entry["lemma"]["writtenForm"], entry["lemma"]["partOfSpeech"]
        yield from (Inflection(form["writtenForm"], word) for form in entry.get("forms", []))
        for sense in entry.get("senses", []):
            synset = synsets.get(sense["synset"], {})
            order = {name: n for n, name in enumerate(synset.get("members", []))}
            synonyms = sorted(members[sense["synset"]], key=lambda member: order.get(member[0], 0))
            ili = synset["ili"] if synset.get("ili", "")[1:].isdecimal() else None
            definition = next(iter(_texts(synset, "definitions")), None)
            if not (found := linked(word, sense["id"], ili) if ili and not definition else None):
                gloss = (", ".join(m[1] for m in synonyms[:3]), definition) if definition else None
                examples = (*_texts(sense, "examples"), *_texts(synset, "examples"))
                found = Sense(word, sense["id"], definition, examples, gloss=gloss)
            yield replace(
                found,
                pos=pos_of(tag),
                language=language,
                family=WORDNET,
                synset=sense["synset"],
                synset_name=f"{synonyms[0][1].lower().replace(' ', '_')}.{tag}.{synonyms[0][2]:02}",
                ili=ili,
                supersense=synset.get("lexfile") or found.supersense,
            )


def _texts(element: Any, kind: str) -> list[str]:
    return [text for item in element.get(kind, []) if (text := " ".join(item["text"].split()))]


def installed_senses(lexicon: Any) -> Iterator[Sense | Inflection]:
    """From a lexicon in `wn`'s database."""
    import wn

    with tempfile.TemporaryDirectory() as folder:
        wn.export([lexicon], path := Path(folder, "lexicon.xml"), version="1.1")
        yield from lmf_senses(path)
