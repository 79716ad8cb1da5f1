"""Change between groups, told in the senses that the user has named and corrected."""

from collections.abc import Callable
from typing import Any

import numpy as np

from polysem.change.ranking import Changes
from polysem.change.sample import Drawn
from polysem.corpus.sorting import Sorted
from polysem.induction.views import Views
from polysem.io.tables import NumberedRow
from polysem.text.languages import ENGLISH
from polysem.workbench.desk import Desk
from polysem.workbench.passages import PlacedUse, recognised


class CorrectedChanges(Changes):
    """`desk_of` gives a word's desk, or None for one that has not been looked up."""

    def __init__(self, desk_of: Callable[[str], Desk | None], *given: Any, **options: Any) -> None:
        self._desk_of = desk_of
        super().__init__(*given, **options)

    def _sorted(self, word: str, drawn: list[Drawn], views: Views) -> Sorted:
        """A use outside the desk's sample takes the sense of the likest one in it."""
        if not (desk := self._desk_of(word)) or not desk.uses:
            return super()._sorted(word, drawn, views)
        passages = [PlacedUse(hit.use, NumberedRow(0, hit.row)) for hit in drawn]
        places = recognised(passages, dict(enumerate(desk.passages)))
        if others := [n for n in range(len(drawn)) if n not in places]:
            cosines = views.head[others] @ self._model.vectors(desk.uses, is_kept=True).T
            places |= zip(others, np.argmax(cosines, 1).tolist(), strict=True)
        state, labels, uses = desk.state, desk.labels(), list(views.uses)
        names = state.readable_ids()
        senses: list[int | str] = [
            names.get(label := labels[places[n]], label) for n in range(len(drawn))
        ]
        forms = {use.language: self._model.morphology(use.language or ENGLISH) for use in uses}
        said = {names[s.id]: s.name or s.definition for s in state.senses}
        return Sorted(word, uses, senses, views.head, forms, definitions=said)
