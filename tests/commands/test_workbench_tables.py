"""Users' spreadsheets come out of the workbench whole."""

import pandas as pd
import pytest

import polysem


@pytest.mark.parametrize("name", ["two-words.xlsx", "own-columns.xlsx"])
def test_the_table_keeps_every_row_and_cell(inputs, sense_space, tmp_path, name):
    source = inputs / "formats" / name
    workspace = polysem.Workspace(source, tmp_path / "store", model=sense_space)
    (desk := workspace.open(workspace.contents["words"][0])).move([1], "none")
    desk.write(out := tmp_path / "out.xlsx")
    given, written = (pd.read_excel(x, dtype=str, keep_default_na=False) for x in (source, out))
    assert written[given.columns].equals(given)
    assert list(written["predict_sense_id"]).count("none") == 1
