"""What an audit returns, and its table."""

from dataclasses import dataclass, field

from polysem.change.exports import SEPARATOR
from polysem.induction.attestation import NOT_ATTESTED, UNCLEAR
from polysem.io.tables import Row

NEW_SENSE, NO_ENTRY = "new sense", "no entry"


@dataclass(frozen=True)
class Finding:
    """`kind` is "new sense", "no clear use", "not attested" or "no entry".

    `name` is a listed sense's definition, or a new one's most telling words, and `count` its uses
    in the sample. Each of the `examples` has `left`, `form`, `right` and `source`. Those of a
    listed sense are the uses that come nearest to it, and may well have another sense.
    """

    kind: str
    sense: str | None
    name: str
    count: int
    examples: list[dict[str, str]]


@dataclass(frozen=True)
class EntryAudit:
    """`need`, from 0 to 1, grows with the signs that the entry lacks a sense.

    Of the uses that were `found`, so many `uses` were drawn, and `unlisted` of them fit none of
    the entry's `senses`. `reason` says why a word has no `need`. `workbench` is the command that
    opens the word, where the texts and the dictionary are files.
    """

    word: str
    need: float | None = None
    found: int = 0
    uses: int = 0
    unlisted: int | None = None
    senses: int = 0
    reason: str | None = None
    findings: list[Finding] = field(default_factory=list)
    workbench: str | None = None


def entry_row(entry: EntryAudit) -> Row:
    """With plain cells. The examples are the first finding's."""

    def named(kind: str) -> str:
        return SEPARATOR.join(found.name for found in entry.findings if found.kind == kind)

    examples = entry.findings[0].examples if entry.findings else []
    counts = "word", "need", "found", "uses", "unlisted", "senses"
    return {
        **{name: getattr(entry, name) for name in counts},
        "findings": SEPARATOR.join(dict.fromkeys(found.kind for found in entry.findings)),
        "new_senses": named(NEW_SENSE),
        "no_clear_use": named(UNCLEAR),
        "not_attested": named(NOT_ATTESTED),
        "examples": SEPARATOR.join(e["left"] + e["form"] + e["right"] for e in examples),
        "sources": SEPARATOR.join(e["source"] for e in examples),
        "reason": entry.reason,
        "workbench": entry.workbench,
    }
