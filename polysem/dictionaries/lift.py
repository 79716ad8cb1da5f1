"""LIFT, as FieldWorks, WeSay and Lexique Pro export a lexicon."""

from collections.abc import Iterator

from lxml import etree

from polysem.core.account import Account
from polysem.dictionaries.sense import Inflection, Sense, pos_in
from polysem.text.languages import stated_code

UNWRITTEN = ("-fonipa", "-audio")  # in the tag of a writing system
AFFIXES = ("prefix", "suffix", "infix", "circumfix", "simulfix", "suprafix")


def lift_senses(root: etree._Element, account: Account) -> Iterator[Sense | Inflection]:
    """A citation form is the headword. Its other spellings and its variants lead to it."""
    entries = [entry for entry in root.findall("entry") if not entry.get("dateDeleted")]
    owners = {x.get("id"): entry for entry in entries for x in entry.iter("entry", "sense")}
    for entry in entries:
        senses, forms = list(entry.iter("sense", "subsense")), _headwords(entry)
        if not forms:
            account.leave_out("sense", "no headword", (x.get("id", "?") for x in senses))
            continue
        word, language = _text(forms[0]), stated_code(forms[0].get("lang"))
        if any(x.get("value") in AFFIXES for x in entry.findall("trait[@name='morph-type']")):
            account.leave_out("sense", "of an affix", [word] * len(senses))
            continue
        for form in forms[1:] + _written(entry, "variant/form"):
            yield Inflection(_text(form), word, language)
        for relation in entry.findall("relation/trait[@name='variant-type']/..[@ref]"):
            if (main := owners.get(relation.get("ref"))) is not None:
                yield from (Inflection(word, _text(x), language) for x in _headwords(main)[:1])
        for sense in senses:
            definition, examples = _definition(sense), _examples(sense)
            if definition or examples or sense.find("subsense") is None:
                yield Sense(word, sense.get("id", ""), definition, examples, _pos(sense), language)


def _headwords(entry: etree._Element) -> list[etree._Element]:
    return _written(entry, "citation/form") + _written(entry, "lexical-unit/form")


def _written(element: etree._Element, path: str) -> list[etree._Element]:
    forms = filter(_text, element.findall(path))
    return [form for form in forms if not any(x in form.get("lang", "") for x in UNWRITTEN)]


def _text(form: etree._Element) -> str:
    return " ".join(str(form.xpath("string(text)")).split())


def _definition(sense: etree._Element) -> str | None:
    """Or else its glosses. Of several languages, the first counts."""
    forms = _written(sense, "definition/form") or _written(sense, "gloss")
    return "; ".join(_text(x) for x in forms if x.get("lang") == forms[0].get("lang")) or None


def _examples(sense: etree._Element) -> tuple[str, ...]:
    return tuple(
        _text(x) for shown in sense.findall("example") for x in _written(shown, "form")[:1]
    )


def _pos(sense: etree._Element) -> str | None:
    """A subsense may leave it to its parent."""
    found = (x.find("grammatical-info") for x in (sense, *sense.iterancestors()))
    return next((pos_in(info.get("value", "")) for info in found if info is not None), None)
