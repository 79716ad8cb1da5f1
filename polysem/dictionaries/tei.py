"""TEI Lex-0, and the dictionaries of TEI P5 that it is a subset of."""

from collections.abc import Iterator

from lxml import etree

from polysem.core.account import Account
from polysem.dictionaries.homographs import unnumbered
from polysem.dictionaries.sense import Inflection, Sense, pos_in
from polysem.io.xml import name_of
from polysem.text.languages import stated_code

XML = "{http://www.w3.org/XML/1998/namespace}"
ENTRIES = ("entry", "entryFree", "re")  # one may hold others: homographs, phrases, derived words
TRANSLATIONS = ("translationEquivalent", "translation", "trans")


def tei_senses(root: etree._Element, account: Account) -> Iterator[Sense | Inflection]:
    entries = [(x, _spellings(x)) for x in root.iter() if name_of(x) in ENTRIES]
    plain = unnumbered(spellings[0] for _, spellings in entries if spellings)
    for entry, spellings in entries:
        senses = list(_senses(entry)) or [entry] * bool(_definition(entry, ""))
        if not spellings:
            account.leave_out("sense", "no headword", (x.get(f"{XML}id", "?") for x in senses))
            continue
        word = plain.get(spellings[0], spellings[0])
        language = stated_code(
            str(entry.xpath("string(ancestor-or-self::*[@xml:lang][1]/@xml:lang)"))
        )
        yield from (Inflection(form, word, language) for form in spellings[1:])
        for sense in senses:
            cited = (x for x in _children(sense, "cit") if x.get("type") in (None, "example"))
            examples = tuple(text for x in cited for text in _texts(x, "quote", word))
            definition, name = _definition(sense, word), sense.get(f"{XML}id", "")
            if definition or examples or not _children(sense, "sense"):
                yield Sense(word, name, definition, examples, _pos(sense), language)


def _children(element: etree._Element, *names: str) -> list[etree._Element]:
    return [child for child in element if name_of(child) in names]


def _senses(element: etree._Element) -> Iterator[etree._Element]:
    """With their subsenses, but not those of an entry inside."""
    for child in _children(element, "sense", "hom"):
        yield from [child] * (name_of(child) == "sense")
        yield from _senses(child)


def _spellings(entry: etree._Element) -> list[str]:
    """The lemma's comes first. An entry without a form has those of the entry around it."""
    forms = [x for form in _children(entry, "form") for x in form.iter("{*}form")]
    if not forms:
        outer = (x for x in entry.iterancestors() if name_of(x) in ENTRIES)
        return next(map(_spellings, outer), [])
    forms.sort(key=lambda form: form.get("type") not in ("lemma", "headword"))
    whole = (x for form in forms for x in _children(form, "orth"))
    texts = (x.get("expand") or _text(x, "") * (x.get("extent", "full") == "full") for x in whole)
    return [" ".join(text.split()) for text in texts if text.strip()]


def _definition(sense: etree._Element, word: str) -> str | None:
    """Or else its glosses or its translations."""
    cited = [x for x in _children(sense, "cit") if x.get("type") in TRANSLATIONS]
    quoted = [text for x in cited for text in _texts(x, "quote", word)]
    quoted += [
        text for x in cited for form in _children(x, "form") for text in _texts(form, "orth", word)
    ]
    return "; ".join(_texts(sense, "def", word) or _texts(sense, "gloss", word) or quoted) or None


def _pos(sense: etree._Element) -> str | None:
    """The nearest that is given: on the sense, or on what holds it."""
    for element in (sense, *sense.iterancestors()):
        holders = [element, *_children(element, "form")[:1]]
        holders += [group for holder in holders for group in _children(holder, "gramGrp")]
        for gram in (x for holder in holders for x in _children(holder, "gram", "pos")):
            if name_of(gram) == "pos" or gram.get("type") == "pos":
                return pos_in(gram.get("norm") or gram.get("value") or _text(gram, ""))
        if name_of(element) in ENTRIES and _children(element, "form"):
            break
    return None


def _texts(element: etree._Element, name: str, word: str) -> list[str]:
    texts = (_text(child, word).replace("~", word or "~") for child in _children(element, name))
    return [" ".join(text.split()) for text in texts if text.strip()]


def _text(element: etree._Element, word: str) -> str:
    """Without notes and labels. An empty `oRef` stands for the word."""
    name = name_of(element)
    if name in ("", "note", "lbl", "bibl"):
        return ""
    inner = "".join(_text(child, word) + (child.tail or "") for child in element)
    is_break = name == "lb" and element.get("break") != "no"
    is_word = name == "oRef" or element.get("type") == "oRef"
    return (element.text or "") + inner or (word if is_word else " " * is_break)
