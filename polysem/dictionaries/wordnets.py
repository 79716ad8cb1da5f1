"""Wordnets: Princeton's files, the Open Multilingual Wordnet's `.tab` files, and WN-LMF.

A synset without a definition of its own takes the English one, through the interlingual index.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from polysem.core.account import Account
from polysem.core.errors import PolysemError
from polysem.dictionaries.sense import Inflection, Sense, pos_of
from polysem.dictionaries.wordnet import SUPERSENSES, WordNet, WordSense
from polysem.download.wordnet import english_wordnet
from polysem.io.decoding import HEAD_BYTES, encoding_of
from polysem.io.packed import File, read_bytes
from polysem.io.plain import DAMAGED
from polysem.text.languages import ENGLISH, stated_code

WORDNET = "wordnet"  # as a family: a wordnet says nothing of etymologies
GAPS = ("GAP!", "PSEUDOGAP!")  # where the language has no word for a synset
_PARTICLE = re.compile(r"(?<=[\u3400-\u9fff])\+[\u3400-\u9fff]$")  # as in 美丽+的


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


def tab_senses(
    file: File, english: WordNet | None = None, account: Account | None = None
) -> Iterator[Sense]:
    """A sense's id is its synset's. These files have no order, so English counts give one."""
    words, definitions, language, account = [], {}, None, account or Account()
    content = read_bytes(file)  # a damaged word goes to the account, so it needs no warning
    text = content.decode(encoding_of(content[:HEAD_BYTES], file), "replace")
    for number, line in enumerate(text.removeprefix("\ufeff").splitlines(), 1):
        cells = [cell.strip() for cell in line.split("\t")]
        if line.startswith("#") or not line.strip():
            language = language or (stated_code(cells[1]) if len(cells) > 2 else None)
        elif len(cells) < 3 or not cells[0][:8].isdecimal():
            raise PolysemError(f"{file}, line {number}: expected a synset, a kind and a value")
        elif (kind := cells[1].rpartition(":")[2]) == "lemma":
            words.append((_headword(cells[2].replace("_", " ")), cells[0].replace("-s", "-a")))
            language = language or stated_code(cells[1].rpartition(":")[0])
        elif kind == "def":
            definitions[cells[0].replace("-s", "-a")] = cells[-1]
    english, counts = english or WordNet(english_wordnet()), Counter[str]()
    for sense in (sense for senses in english.entries.values() for sense in senses):
        counts[sense.synset] += sense.count
    for word, name in sorted(dict.fromkeys(words), key=lambda pair: -counts[pair[1]]):
        if not word:
            account.leave_out("sense", "no word for its synset", [name])
        elif DAMAGED in word:
            account.leave_out("sense", "damaged characters", [word])
        elif name in english.ilis:
            linked = english_sense(english, word, name, name)
            definition = definitions.get(name, linked.definition)
            yield replace(linked, definition=definition, language=language)
        elif name in definitions:
            yield Sense(word, name, definitions[name], pos=pos_of(name[-1]), language=language)
        else:
            account.leave_out("sense", "a synset that WordNet 3.0 lacks", [f"{word} {name}"])


def _headword(lemma: str) -> str:
    return "" if lemma in GAPS else _PARTICLE.sub("", lemma)


def lmf_senses(path: Path, account: Account) -> Iterator[Sense | Inflection]:
    """From an XML file, also packed, or a package or a collection of those."""
    import wn
    from wn import lmf, project

    files = (
        package.resource_file()
        for package in project.iterpackages(path)
        if package.type == "wordnet"
    )
    lexicons = (x for file in files for x in lmf.load(file, progress_handler=None)["lexicons"])
    try:
        yield from _lexicons(lexicons, account)
    except (wn.Error, AssertionError, KeyError, SyntaxError, UnicodeError) as error:
        raise PolysemError(f"{path} is not a wordnet in WN-LMF that can be read: {error}") from None


def _lexicons(lexicons: Iterable[Any], account: Account) -> Iterator[Sense | Inflection]:
    @cache
    def index() -> tuple[WordNet, dict[str, str]]:
        english = WordNet(english_wordnet())
        return english, {ili: name for name, ili in english.ilis.items()}

    def linked(word: str, key: str, ili: str) -> Sense | None:
        english, names = index()
        return english_sense(english, word, key, names[ili]) if ili in names else None

    for lexicon in lexicons:
        yield from _lexicon(lexicon, linked, account)


def _lexicon(
    lexicon: Any, linked: Callable[[str, str, str], Sense | None], account: Account
) -> Iterator[Sense | Inflection]:
    synsets = {synset["id"]: synset for synset in lexicon.get("synsets", [])}
    entries = [entry for entry in lexicon.get("entries", []) if not entry.get("external")]
    language = stated_code(lexicon["language"])
    members: dict[str, list[tuple[int, str, int]]] = defaultdict(list)
    for entry in (entry for entry in lexicon.get("entries", []) if entry.get("external")):
        added = (sense["id"] for sense in entry.get("senses", []) if not sense.get("external"))
        account.leave_out("sense", "added to another lexicon's word", added)
    for entry in entries:
        word = _headword(entry["lemma"]["writtenForm"])
        for number, sense in enumerate(entry.get("senses", []), 1):
            listed = synsets.get(sense["synset"], {}).get("members", [])  # senses or entries
            places = (listed.index(x) for x in (sense["id"], entry["id"]) if x in listed)
            members[sense["synset"]] += [(next(places, len(listed)), word, number)] * bool(word)
    for entry in entries:
        word, tag = _headword(entry["lemma"]["writtenForm"]), entry["lemma"]["partOfSpeech"]
        if not word:
            gaps = (sense["synset"] for sense in entry.get("senses", []))
            account.leave_out("sense", "no word for its synset", gaps)
            continue
        yield from (
            Inflection(form["writtenForm"], word, language) for form in entry.get("forms", [])
        )
        for sense in entry.get("senses", []):
            synset = synsets.get(sense["synset"], {})
            synonyms = sorted(members[sense["synset"]], key=lambda member: member[0])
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


def installed_senses(lexicons: Iterable[Any], account: Account) -> Iterator[Sense | Inflection]:
    """From lexicons in `wn`'s database."""
    return _lexicons(map(_as_loaded, lexicons), account)


def _as_loaded(lexicon: Any) -> dict[str, Any]:
    """As `wn.lmf.load` gives a lexicon. `wn.export` fails on the verb frames of WN-LMF 1.0."""
    import wn

    def texts(found: Iterable[Any]) -> list[dict[str, str]]:
        return [{"text": text} for text in found if text]

    wordnet = wn.Wordnet(lexicon.specifier(), expand="")
    entries = [
        {
            "id": word.id,
            "lemma": {"writtenForm": word.lemma(), "partOfSpeech": word.pos},
            "forms": [{"writtenForm": form} for form in word.forms()[1:]],
            "senses": [
                {"id": sense.id, "synset": sense.synset().id, "examples": texts(sense.examples())}
                for sense in word.senses()
            ],
        }
        for word in wordnet.words()
    ]
    synsets = [
        {
            "id": synset.id,
            "ili": synset.ili or "",
            "members": [sense.id for sense in synset.senses()],
            "lexfile": synset.lexfile(),
            "definitions": texts([synset.definition()]),
            "examples": texts(synset.examples()),
        }
        for synset in wordnet.synsets()
    ]
    return {"language": lexicon.language, "entries": entries, "synsets": synsets}
