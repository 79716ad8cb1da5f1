"""The weights with which `LemmaChooser` picks a lemma, from the treebanks' dev parts."""

from collections.abc import Callable, Iterator, Sequence

from polysem.core.use import Use
from polysem.datasets.treebanks import CONTENT, UNRELIABLE_LEMMAS
from polysem.fitting.log_linear import Choice, fit_choices
from polysem.fitting.tagging.training import EncodedWords
from polysem.model.lemma_choice import NONE_OF_THESE, features
from polysem.model.tagger import Tag, Tagger
from polysem.text.folding import folded
from polysem.text.morphology import DERIVED, GUESS, LISTED, RIVAL, Morphology

PRIOR = {"class": 1, "none": -3} | {
    f"{source}_share": 1 for source in (LISTED, RIVAL, DERIVED, GUESS)
}


def fit_lemma_weights(
    tagger: Tagger, data: EncodedWords, forms: Callable[[str], Morphology]
) -> dict[str, float]:
    """The treebanks' lemmas stand for those that a user or a dictionary names."""
    uses, is_dev = data.words.uses, data.words.column("is_dev")
    named = {(use.language, folded(use.lemma)) for use in uses}
    rows = [n for n, use in enumerate(uses) if is_dev[n] and use.lemma and use.pos != "PROPN"]
    rows = [n for n in rows if uses[n].language not in UNRELIABLE_LEMMAS]
    dev = [uses[n] for n in rows]
    return fit_choices(list(_choices(dev, tagger.tag(data.inputs[rows], dev), named, forms)), PRIOR)


def _choices(
    uses: Sequence[Use],
    tags: Sequence[Tag],
    named: set[tuple[str | None, str]],
    forms: Callable[[str], Morphology],
) -> Iterator[Choice]:
    """Treebanks and lemmatisers differ on function words, so such a miss is left out."""
    for use, tag in zip(uses, tags, strict=True):
        if (language := forms(str(use.language))).is_spaced:
            found = language.readings(use.form)
            readings = [r for r in found if r.source != GUESS or (use.language, r.lemma) in named]
            right = [n for n, reading in enumerate(readings) if reading.lemma == folded(use.lemma)]
            if right or use.pos in CONTENT:
                options = [*(features(reading, tag) for reading in readings), NONE_OF_THESE]
                yield options, right or [len(readings)]
