"""Who set each label of a table: a person, or the model."""

import re
from collections.abc import Iterable

from polysem.io.tables import Row, Table, cell

SET_BY, GIVEN, PREVIOUS = "set_by", "model_sense_id", "previous_sense_id"
USER, MODEL = "user", "model"
_NUMBER = re.compile(r"(\d+)(?:\.0)?")  # as pandas saves a column with gaps


def plain(label: str) -> str:
    """The same for a label in other letter case or spacing."""
    label = " ".join(label.split()).casefold()
    return number[1] if (number := _NUMBER.fullmatch(label)) else label


class Authorship:
    """`SET_BY` says who set a label. `GIVEN` repeats the model's, so that an edit shows.

    Where `rows` have something else in a column named `SET_BY`, that is left to its owner.
    """

    def __init__(self, table: Table, rows: Iterable[Row] = ()) -> None:
        self.label = table.column("predicted") or "predict_sense_id"
        self._given, found = table.named(GIVEN), table.named(SET_BY)
        is_taken = not self._given and any(
            plain(cell(row, found)) not in ("", USER, MODEL) for row in rows
        )
        spare = f"polysem_{SET_BY}"
        self._set_by = table.named(spare) or (spare if is_taken else found or SET_BY)
        self.columns = [self._set_by, self._given or GIVEN]

    def is_by_model(self, row: Row) -> bool:
        set_by = plain(cell(row, self._set_by))
        if not (given := plain(cell(row, self.columns[1]))):
            return set_by == MODEL
        return given == plain(cell(row, self.label)) and set_by in ("", MODEL)

    def is_by_user(self, row: Row) -> bool:
        """In a table that does not say, a name is a person's, and a number may be anyone's."""
        if not (label := plain(cell(row, self.label))) or self.is_by_model(row):
            return False
        is_stated = any(cell(row, column).strip() for column in self.columns)
        return is_stated or not label.isdecimal()

    def cells(self, row: Row, label: object, is_by_user: bool) -> Row:
        """A name that a person has typed into `SET_BY` stays."""
        typed = cell(row, self._set_by)
        person = USER if plain(typed) in ("", MODEL) else typed
        values = (person, None) if is_by_user else (MODEL, label)
        return dict(zip(self.columns, values, strict=True))
