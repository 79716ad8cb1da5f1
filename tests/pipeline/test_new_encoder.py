"""An encoder and a size are entries of the params."""

import shutil

import pytest
from support import shell, stages_run

from polysem.core.files import read_json

ENCODER = """encoders:
  shallow:
    encoder:
      name: sentence-transformers/all-MiniLM-L6-v2
      max_tokens: 64
      token_layers: []
      target_layers: [1, 2]
"""
SIZE = "sizes:\n  tiny: {english: shallow, other: xlmr, system: tiny}\n"


@pytest.mark.slow
def test_a_new_encoder_needs_no_code(shipped_project, tmp_path):
    folder = shutil.copytree(shipped_project, tmp_path / "project")
    params = folder / "shipped/params.yaml"
    text = params.read_text().replace("\nencoders:\n", f"\n{ENCODER}")
    params.write_text(text.replace("\nsizes:\n", f"\n{SIZE}"))
    ran = stages_run(shell(folder, "dvc", "repro", "shipped/dvc.yaml"))
    assert {name.partition("@")[2] for name in ran if "@" in name} == {"shallow", "tiny"}
    assert "tiny" in read_json(folder / "shipped/metrics/wsd.json")
    command = "polysem", "disambiguate", "They sat on the bank.", "--word", "bank"
    assert "bank%1:" in shell(folder, *command, "--model", "models/tiny").stdout
