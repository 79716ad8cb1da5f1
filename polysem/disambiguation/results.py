"""What disambiguation returns, and the one place that decides between an answer and `unsure`."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from polysem.dictionaries.sense import CLOSED, NO_SENSE, Sense

if TYPE_CHECKING:
    from polysem.model.match import Match

NO_FIT = "no_fit"  # the flag of a use that seems to have none of the listed senses
OK, UNSURE = "ok", "unsure"


@dataclass(frozen=True)
class Alternative:
    sense_key: str
    synset: str | None
    gloss: str | None
    supersense: str | None
    score: float
    synset_name: str | None = None
    ili: str | None = None
    coarse_key: str | None = None
    coarse_score: float | None = None


@dataclass(frozen=True, kw_only=True)
class Result:
    """`text` stands at `start:end` of the input. Unless `status` is "ok", `reason` says why not."""

    text: str
    start: int
    end: int
    lemma: str | None = None
    pos: str | None = None
    status: str
    reason: str | None = None
    sense_key: str | None = None
    synset: str | None = None
    gloss: str | None = None
    supersense: str | None = None
    score: float | None = None
    alternatives: list[Alternative] = field(default_factory=list)
    wordnet: str | None
    model: str
    language: str | None = None
    synset_name: str | None = None
    ili: str | None = None
    fit: float | None = None
    flag: str | None = None
    dictionary: str | None = None
    coarse_key: str | None = None
    coarse_score: float | None = None

    @property
    def has_candidates(self) -> bool:
        return self.status in (OK, UNSURE)


def answered(blank: Result, entry: Sequence[Sense], match: "Match", min_score: float) -> Result:
    """With the likeliest sense of the likeliest coarse sense, if that one reaches `min_score`."""
    chances, coarse = match.chances, match.coarse_chances()
    order = sorted(
        (n for n, sense in enumerate(entry) if sense.id != NO_SENSE), key=lambda n: -chances[n]
    )
    candidates = {
        n: Alternative(
            *(entry[n].id, entry[n].synset, entry[n].definition, entry[n].supersense),
            *(round(chances[n], 4), entry[n].synset_name, entry[n].ili),
            *(entry[match.groups[n]].id, round(coarse[n], 4)),
        )
        for n in order
    }
    sense = entry[best := likeliest if (likeliest := match.best) in candidates else order[0]]
    if round(coarse[best], 4) >= min_score:
        verdict = {"status": OK, "reason": None, **vars(candidates.pop(best))}
    else:
        reason = f"no sense reaches {min_score:g}: the likeliest has {coarse[best]:.2f}"
        verdict = {"status": UNSURE, "reason": reason}
    return replace(
        blank,
        lemma=sense.word,
        pos=None if sense.pos == CLOSED else sense.pos or blank.pos,
        alternatives=list(candidates.values()),
        fit=None if match.fit is None else round(match.fit, 4),
        flag=None if match.fits else NO_FIT,
        dictionary=sense.source or blank.dictionary,
        **verdict,
    )
