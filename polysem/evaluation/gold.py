"""The labelled uses that can be scored, word by word, and why the others cannot."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from polysem.core.account import Account
from polysem.core.use import Use
from polysem.corpus.inputs import LACKS_WORD
from polysem.dictionaries.dictionary import Dictionary
from polysem.dictionaries.inventory import Example, identity
from polysem.dictionaries.labelled import LabelledRow, distinct, labelled_rows
from polysem.dictionaries.lookup import Entry, Lookup
from polysem.dictionaries.sense import NO_SENSE, pos_of
from polysem.io.authorship import plain
from polysem.io.tables import Row, Table, cell
from polysem.model.hits import locate
from polysem.model.model import Model
from polysem.text.languages import serves
from polysem.text.sentences import in_sentence, sentence_spans

LanguageOf = Callable[[Row, str], str]  # takes a row and its text


@dataclass(frozen=True)
class GoldUse:
    """Uses of one `unit` are not independent: they share a source, or a sentence."""

    row: int
    use: Use
    label: str
    source: str
    unit: str = ""


@dataclass(frozen=True)
class GoldWord:
    word: str
    uses: list[GoldUse]
    entry: Entry  # empty without a dictionary


def gold_words(
    table: Table,
    dictionary: Dictionary | None,
    language_of: LanguageOf,
    model: Model,
    account: Account,
) -> Iterator[GoldWord]:
    for word, rows in labelled_rows(table, account).items():
        account.read["word"] += 1
        uses, entry = _located(table, word, rows, language_of, model, account), Entry()
        if uses and dictionary is not None:
            entry = _entry(dictionary, word, uses, model)
            uses = _unseen(_listed(word, uses, entry, account), entry, account)
        fault = "one use" if len(uses) == 1 else "one label" * (len({x.label for x in uses}) == 1)
        if not uses or (fault and dictionary is None):
            account.leave_out("word", f"only {fault}" if uses else "no row is left", [word])
            account.leave_out("row", f"its word has only {fault}", (gold.row for gold in uses))
            continue
        if fault:
            account.remarks.append(
                f"{word} has only {fault}, so its commonest label is never wrong"
            )
        uses = _in_units(word, uses, account)
        if dictionary is None and (lone := _lone_labels(uses)):
            account.remarks.append(
                f"{word}: a label with one use or one source is never right when that is held "
                f"out: {', '.join(lone)}"
            )
        yield GoldWord(word, uses, entry)


def _located(
    table: Table,
    word: str,
    rows: list[LabelledRow],
    language_of: LanguageOf,
    model: Model,
    account: Account,
) -> list[GoldUse]:
    """Those that have the word. Two contexts with the same sentence around it are one use."""
    source, tags = table.column("file") or table.column("title"), table.column("pos")
    texts, hints = [row.example.context for row in rows], [row.example.position for row in rows]
    languages = [language_of(row.cells, row.example.context) for row in rows]
    uses, sentences = {}, []
    for row, use in zip(rows, locate(model, word, texts, hints, languages), strict=True):
        if not use.form:
            account.leave_out("row", LACKS_WORD, [row.cells.number])
            continue
        uses[row.cells.number] = replace(use, pos=pos_of(cell(row.cells, tags)))
        alone = in_sentence(use)
        sentences.append(replace(row, example=Example(row.example.sense, alone.text, alone.start)))
    return [
        GoldUse(n := x.cells.number, uses[n], x.example.sense, cell(x.cells, source).strip())
        for x in distinct(sentences, account)
    ]


def _entry(dictionary: Dictionary, word: str, uses: Sequence[GoldUse], model: Model) -> Entry:
    codes = dict.fromkeys(str(gold.use.language) for gold in uses)
    known = (code for code in codes if serves(dictionary.language, code))
    entries = (Lookup(dictionary, model.morphology(code)).of_word(word) for code in known)
    return tuple(sense for sense in next(filter(None, entries), ()) if not sense.is_empty)


def _listed(word: str, uses: Sequence[GoldUse], entry: Entry, account: Account) -> list[GoldUse]:
    """Those whose label the entry has, in its spelling. A wordnet's synset stands for its sense."""
    if all(sense.id == NO_SENSE for sense in entry):
        account.leave_out("row", f"the dictionary lacks the word {word}", (x.row for x in uses))
        return []
    ids = {plain(name): s.id for s in entry for name in (s.synset, s.synset_name) if name}
    ids |= {NO_SENSE: NO_SENSE} | {plain(sense.id): sense.id for sense in entry}
    for gold in uses:
        if plain(gold.label) not in ids:
            reason = f"the dictionary lacks the label {gold.label} of {word}"
            account.leave_out("row", reason, [gold.row])
    return [replace(x, label=ids[plain(x.label)]) for x in uses if plain(x.label) in ids]


def _unseen(uses: Sequence[GoldUse], entry: Entry, account: Account) -> list[GoldUse]:
    """An example always gets its own sense, which says nothing of the dictionary."""
    texts = [text for sense in entry for text in sense.examples]
    shown = set(map(_wording, texts))
    shown |= {_wording(text[a:b]) for text in texts for a, b in sentence_spans(text)}
    seen = {
        gold.row: None
        for gold in uses
        if shown & {_wording(gold.use.text), _wording(in_sentence(gold.use).text)}
    }
    account.leave_out("row", "it is one of the dictionary's examples", seen)
    return [gold for gold in uses if gold.row not in seen]


def _wording(text: str) -> str:
    return identity(text, None)[1]


def _in_units(word: str, uses: Sequence[GoldUse], account: Account) -> list[GoldUse]:
    def joined(by_source: bool) -> list[GoldUse]:
        first, found = dict[str, str](), []
        for gold in uses:
            unit = f"source {gold.source}" if by_source and gold.source else f"row {gold.row}"
            sentence = _wording(in_sentence(gold.use).text)
            found.append(replace(gold, unit=first.setdefault(sentence, unit)))
        return found

    if len({gold.unit for gold in joined(True)}) > 1:
        return joined(True)
    if uses[1:] and uses[0].source:
        account.remarks.append(f"{word} has one source, so its sentences count as independent")
    return joined(False)


def _lone_labels(uses: Sequence[GoldUse]) -> list[str]:
    units = Counter(label for label, _ in dict.fromkeys((x.label, x.unit) for x in uses))
    return [label for label, count in units.items() if count == 1]
