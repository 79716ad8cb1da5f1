"""How well the commands find words, on the test part of each treebank."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import mean

from polysem.core.files import write_json
from polysem.core.progress import progress
from polysem.core.use import Use
from polysem.corpus.hits import find_hits
from polysem.corpus.index import FormIndex, IndexedText
from polysem.datasets.treebanks import (
    CONTENT,
    UNRELIABLE_LEMMAS,
    headword,
    read_part,
    treebanks,
    word_at,
)
from polysem.dictionaries.dictionary import Dictionary
from polysem.dictionaries.sense import Sense
from polysem.dictionaries.sources import TAB_FILES
from polysem.disambiguation.disambiguator import Disambiguator
from polysem.disambiguation.results import Result
from polysem.io.conllu import Parsed
from polysem.model.model import Model
from polysem.model.sense_space import SenseSpace, model_of
from polysem.text.folding import folded
from polysem.text.languages import ENGLISH
from polysem.text.morphology import Morphology
from stages._main import run

SOUGHT = ("NOUN", "VERB", "ADJ")
LEMMA_FIGURES = ("found", "precision", "lemma_and_pos")
Outcomes = Iterator[tuple[str, bool]]  # of a measure, for one word


def searches(model: Model, sentences: Sequence[Parsed], forms: Morphology) -> Outcomes:
    """Each lemma is sought in all the sentences, as `induce` searches texts."""
    index, gold = FormIndex(forms), [use for s in sentences for use in s.uses if use.pos in SOUGHT]
    texts = [IndexedText(s.text, {"number": n}, index) for n, s in enumerate(sentences)]
    typed = {folded(word): word for use in gold if (word := headword(use, forms))}
    words = [word for word in typed.values() if forms.pattern.fullmatch(word)]
    words = words if forms.capitalises_nouns else [word for word in words if not word[0].isupper()]
    found = set()
    for row in find_hits(model, Path("treebank"), texts, words, str).table.rows:
        uses = sentences[row["number"]].uses
        met = (use for use in uses if use.start < row["end"] and row["start"] < use.end)
        right = [u for u in met if folded(headword(u, forms)) == folded(row["word"])]
        found |= set(right)
        yield "precision", any(use.pos != "PROPN" for use in right)
    sought = set(map(folded, words))
    uses = [use for use in gold if folded(headword(use, forms)) in sought]
    inflected = [use for use in uses if folded(use.form) != folded(headword(use, forms))]
    for use in uses if len(inflected) < len(uses) / 20 else inflected:  # as in Chinese
        yield "found", use in found
    for use in _apart(sentences, forms):
        yield "particle_verbs", use in found


def _apart(sentences: Sequence[Parsed], forms: Morphology) -> list[Use]:
    verbs = (s.uses[h] for s in sentences for n in s.particles if (h := s.heads[n]) is not None)
    return [use for use in verbs if forms.particles and use.pos == "VERB"]


def dictionary_of(code: str, file: Path, forms: Morphology, model: Model) -> Dictionary:
    """The language's wordnet; without one, the treebank's content words, each defined as itself."""
    if code == ENGLISH:
        return Dictionary(model.wordnet_folder())
    if code in TAB_FILES and (tab := Path("data/raw/omw", TAB_FILES[code])).exists():
        return Dictionary(tab)
    uses = (u for part in ("train", "dev", "test") for s in read_part(file, part) for u in s.uses)
    entries = {(headword(u, forms) or u.form, CONTENT[u.pos]) for u in uses if u.pos in CONTENT}
    return Dictionary([Sense(word, definition=word, pos=pos) for word, pos in sorted(entries)])


def answers(
    sentence: Parsed, results: Sequence[Result], dictionary: Dictionary, forms: Morphology
) -> Outcomes:
    """A phrase of several words is not judged, nor the lemma of a word's part."""
    places = [word_at(sentence.uses, (result.start, result.end)) for result in results]
    for result, place in zip(results, places, strict=True):
        if place is None or " " in result.text:
            continue
        gold, has_sense = sentence.uses[place], result.has_candidates
        if has_sense:
            yield "needless", gold.pos not in CONTENT
        is_whole = result.start <= gold.start and (gold.end <= result.end or not forms.is_spaced)
        word, pos = headword(gold, forms), CONTENT.get(str(gold.pos))
        if pos and word and is_whole and dictionary.senses(word, pos):
            yield "covered", has_sense
            lemmas = map(folded, (word, gold.lemma.replace(" ", "_")))
            yield "lemma_and_pos", folded(result.lemma or "") in lemmas and result.pos == pos


def score(space: SenseSpace, code: str, file: Path, part: str) -> dict[str, float]:
    model, sentences = model_of(space), read_part(file, part)
    forms, has_lemmas = model.morphology(code), code not in UNRELIABLE_LEMMAS
    dictionary = dictionary_of(code, file, forms, model)
    disambiguator = Disambiguator(space, dictionary=None if code == ENGLISH else dictionary)
    results = disambiguator.stream([sentence.text for sentence in sentences], language=code)
    outcomes = [
        x
        for pair in zip(sentences, results, strict=True)
        for x in answers(*pair, dictionary, forms)
    ]
    outcomes += searches(model, sentences, forms) if has_lemmas else []
    totals, hits = Counter(name for name, _ in outcomes), Counter(n for n, x in outcomes if x)
    names = ["found", "precision", "lemma_and_pos", "needless", "covered", "particle_verbs"]
    names = [name for name in names if totals[name] and (has_lemmas or name not in LEMMA_FIGURES)]
    return {name: round(100 * hits[name] / totals[name], 1) for name in names}


def main() -> None:
    space = SenseSpace(Path("models/default"))
    listed = progress("treebanks", list(treebanks()))
    scores = {name: score(space, code, file, "test") for name, code, file in listed}
    names = dict.fromkeys(name for figures in scores.values() for name in figures)
    means = {n: round(mean(x[n] for x in scores.values() if n in x), 1) for n in names}
    write_json(Path("shipped/metrics/words.json"), scores | {"mean": means})


if __name__ == "__main__":
    run(main)
