from pathlib import Path

import pytest
from support import ROOT

from polysem.core.errors import PolysemError
from polysem.project.create import create_project
from stages import check_params


@pytest.mark.parametrize("preset", [None, *(path.stem for path in ROOT.glob("presets/*.yaml"))])
def test_presets_are_valid(preset, tmp_path, monkeypatch):
    create_project(tmp_path, preset)
    monkeypatch.chdir(tmp_path)
    check_params.main()
    assert Path("data/receipts/params").exists()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("  iterations: 3", "  iteratoins: 3", r"capsule\.iteratoins is not a known param"),
        (
            "  iterations: 3",
            "  iterations: 0",
            r"capsule\.iterations: .* greater than or equal to 1",
        ),
        ("  iterations: 3", "  iterations: true", r"capsule\.iterations: .* integer"),
        ("  heads: 4", "  heads: 3", "transformer: .* multiple of heads"),
        ("\ncapsule:", "\ncapsules:", "capsules is not a known section"),
        ("corpus: classics", "corpus: clasics", r"download\.corpus: .*'clasics'"),
        ("decoder: [1]", "decoder: [2]", r"cluster\.methods\.decoder\.decoder"),
    ],
)
def test_a_bad_param_is_named(old, new, message, tmp_path, monkeypatch):
    (tmp_path / "params.yaml").write_text(Path("params.yaml").read_text().replace(old, new))
    (tmp_path / "polysem").symlink_to(ROOT / "polysem")
    monkeypatch.chdir(tmp_path)
    with pytest.raises(PolysemError, match=message):
        check_params.main()
