"""Whether a form that may be a word's is that word here: porte is of porter in "il porte"."""

import warnings
from collections import defaultdict
from collections.abc import Mapping, Sequence, Set
from dataclasses import replace
from itertools import islice, zip_longest
from typing import TYPE_CHECKING, NamedTuple

from polysem.core.batching import in_groups
from polysem.core.errors import PolysemWarning
from polysem.core.progress import progress
from polysem.core.use import Use
from polysem.dictionaries.sense import Sense
from polysem.model.model import Model
from polysem.text.folding import folded
from polysem.text.languages import ENGLISH, FAVOURED, detect, name_of
from polysem.text.morphology import ANY, GUESS, ITSELF, LISTED, Morphology, Reading, Word
from polysem.text.sentences import in_sentence
from polysem.text.window import SENTENCE

if TYPE_CHECKING:
    from polysem.model.lemma_choice import LemmaChooser

BATCH_WORDS = 1024
HOPELESS = 0.005  # a chance that a second look will not raise enough
MOSTLY = 0.8  # a word with so many names among its hits is a name


class Verdict(NamedTuple):
    chance: float = 1  # that the form is the word's
    is_doubtful: bool = False
    is_other: bool = False  # so surely another word's that a search leaves it out
    is_name: bool = False


def judge(
    model: Model, uses: Sequence[Use], with_names: bool = False, side: int | None = None
) -> list[Verdict]:
    """For uses with their languages. Only those that leave a doubt are encoded, with the `side`
    that their vectors will have.
    """
    verdicts, rows = [Verdict()] * len(uses), defaultdict(list)
    for row, use in enumerate(uses):
        forms = model.morphology(code := use.language or ENGLISH, is_quiet=True)
        may_be_name = with_names and not use.form[:1].islower() and model.has_tagger(code)
        if use.form and " " not in use.lemma and (may_be_name or _is_open(forms, use)):
            rows[code].append(row)
    for code, numbers in rows.items():
        found = _judged(model, model.chooser(code), [uses[row] for row in numbers], side)
        for row, verdict in zip(numbers, found, strict=True):
            verdicts[row] = verdict
        # The tagger knows single sentences best, so a doubt is worth a pass over the hit's own.
        doubts = (n for n in numbers if verdicts[n].is_doubtful and verdicts[n].chance > HOPELESS)
        alone = {n: use for n in doubts if (use := in_sentence(uses[n])) != uses[n]}
        if alone and model.has_tagger(code):
            again = _judged(model, model.chooser(code), list(alone.values()), SENTENCE)
            for row, verdict in zip(alone, again, strict=True):
                verdicts[row] = verdict
    return verdicts


def left_out(
    model: Model, uses: Sequence[Use], verdicts: Sequence[Verdict], keeps_names: bool = False
) -> list[str | None]:
    """For a search's hits of one word, why each is none, if so. A word that is typed with a
    capital keeps the names, except where all nouns have one.
    """
    kept = [verdict for verdict in verdicts if not verdict.is_other]
    is_name = keeps_names or sum(verdict.is_name for verdict in kept) >= MOSTLY * len(kept)

    def reason(use: Use, verdict: Verdict) -> str | None:
        forms = model.morphology(use.language, is_quiet=True)
        wants_names = is_name or (use.lemma[:1].isupper() and not forms.capitalises_nouns)
        if verdict.is_other:
            return "of other words"
        return "in names" if verdict.is_name and not wants_names else None

    return list(map(reason, uses, verdicts))


def find(model: Model, text: str, word: str, language: str) -> list[Use]:
    """The word's uses in a text. The user says that it is there, so the likeliest form counts."""
    uses = [use for use in model.morphology(language).candidates(text, word) if use.form]
    verdicts = judge(model, uses) if len(uses) > 1 else [Verdict()] * len(uses)
    best = max((verdict.chance for verdict in verdicts), default=0)
    return [u for u, v in zip(uses, verdicts, strict=True) if not v.is_other or v.chance == best]


def locate(
    model: Model,
    word: str,
    texts: Sequence[str],
    hints: Sequence[int | None],
    languages: Sequence[str | None],
    favoured: Mapping[str, float] = FAVOURED,
) -> list[Use]:
    """The word's use in each text: the marked one, the first that is sure, or the likeliest.

    Texts without a language are detected together.
    """
    unknown = [text for text, code in zip(texts, languages, strict=True) if not code]
    detected = detect([word, *unknown], favoured) if unknown else None
    forms = {code: model.morphology(code or detected) for code in set(languages)}
    rows = zip(texts, hints, languages, strict=True)
    return _likeliest(
        model, [forms[code].candidates(text, word, hint) for text, hint, code in rows]
    )


def examples_of(model: Model, sense: Sense, language: str) -> list[Use]:
    """The word's use in each of a sense's examples."""
    forms = model.morphology(language, is_quiet=True)
    places = zip_longest(sense.examples, sense.positions[: len(sense.examples)])
    return _likeliest(model, [forms.candidates(text, sense.word, at) for text, at in places])


def _likeliest(model: Model, candidates: Sequence[Sequence[Use]]) -> list[Use]:
    verdicts = iter(judge(model, [use for uses in candidates if len(uses) > 1 for use in uses]))
    return [
        max(uses, key=lambda _: _merit(next(verdicts))) if len(uses) > 1 else uses[0]
        for uses in candidates
    ]


def _merit(verdict: Verdict) -> float:
    return verdict.chance if verdict.is_doubtful else 1


def _readings(readings: Sequence[Reading], named: Set[str]) -> list[Reading]:
    return [reading for reading in readings if reading.source != GUESS or reading.lemma in named]


def _readings_of(forms: Morphology, use: Use) -> list[Reading]:
    """The word as the user spells it has no rarer rival of its own part of speech, such as the
    genitive plural of лука for лук: the tagger could not tell them apart in any context.
    """
    readings, lemma = forms.readings_of(use), folded(use.lemma)
    if folded(use.form) != lemma:
        return list(readings)
    own = [r for r in readings if r.lemma == lemma and r.pos != ANY]
    return [
        r for r in readings if r in own or all(r.pos != x.pos or r.share >= x.share for x in own)
    ]


def _may_have_particle(forms: Morphology, use: Use) -> bool:
    is_verb = forms.particles and any("v" in reading.pos for reading in forms.readings_of(use))
    return bool(is_verb and forms.particles_near(use.text, (use.start, use.end)))


def _is_open(forms: Morphology, use: Use) -> bool:
    """Whether the context could show that the form is another word's."""
    named = forms.named(use.lemma)
    readings = _readings(_readings_of(forms, use), named)
    if _may_have_particle(forms, use):
        return True
    if not any(reading.lemma in named for reading in readings):
        return False  # the user has marked it
    is_sure = any(r.source in (LISTED, ITSELF) or r.share == 1 for r in readings)
    return not is_sure or any(reading.lemma not in named for reading in readings)


def _judged(
    model: Model, chooser: "LemmaChooser", uses: Sequence[Use], side: int | None
) -> list[Verdict]:
    forms, limits, verdicts = chooser.forms, chooser.thresholds, list[Verdict]()
    if not chooser.tagger:
        message = (
            f"{model.name} has no tagger for {name_of(forms.code)}, so a form that two words share "
            "is judged without its context, and never left out"
        )
        warnings.warn(message, PolysemWarning, stacklevel=1)
    passages = (_passage(model, chooser, use, side) for use in progress("tag", uses, leave=False))
    for batch in in_groups(passages, lambda passage: len(passage[1]), BATCH_WORDS):
        windows = [replace(w, start=a, end=b) for w, words in batch for (a, b), _ in words]
        tags = iter(chooser.tags_of(windows, windows))
        for window, words in batch:
            tagged = chooser.sentence(window.text, words, list(islice(tags, len(words))))
            chances, tag, _ = tagged[[w.span for w in words].index((window.start, window.end))]
            chance = sum(chances.get(lemma, 0) for lemma in forms.named(window.lemma))
            chance = chance if _is_open(forms, uses[len(verdicts)]) else 1
            is_other = tag is not None and chance < limits.least
            is_name = tag is not None and tag.name > limits.name
            verdicts.append(Verdict(chance, chance < limits.sure, is_other, is_name))
    return verdicts


def _passage(
    model: Model, chooser: "LemmaChooser", use: Use, side: int | None
) -> tuple[Use, list[Word]]:
    """The text that the head will read, with the hit; for a particle's sake, with all its words."""
    forms, named = chooser.forms, chooser.forms.named(use.lemma)
    window = model.windows([use], forms.code, side)[0] if chooser.tagger else use
    words = []
    if chooser.tagger and _may_have_particle(forms, use):
        near = (forms.particles_near(u.text, (u.start, u.end)) for u in (use, window))
        window = (
            window if next(near) == next(near) else model.windows([use], forms.code, SENTENCE)[0]
        )
        words = [w for w in forms.words(window.text) if not window.start <= w.span[0] < window.end]
    parts = forms.parted(use.lemma) or ()
    words.append(Word((window.start, window.end), _readings_of(forms, use)))
    return window, sorted(Word(span, _readings(rs, {*named, *parts})) for span, rs in words)
