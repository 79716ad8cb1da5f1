"""What a released main offered to programs is still there."""

from pathlib import Path

import pytest
from support import ROOT, shell
from surface import surface

from polysem.core.files import read_json
from polysem.project.sections import SECTIONS

RELEASES = {path.stem: path for path in sorted(Path(__file__).parent.glob("*.json"))}


@pytest.fixture(scope="module")
def today():
    return surface()


@pytest.mark.parametrize("kind", ["commands", "api", "params", "metrics", "stages"])
@pytest.mark.parametrize("release", RELEASES)
def test_every_released_name_is_still_there(today, release, kind):
    released = set(read_json(RELEASES[release])[kind])
    assert released and released - set(today[kind]) == set()


@pytest.mark.parametrize("release", RELEASES)
def test_released_params_are_still_valid(release, tmp_path):
    old = shell(ROOT, "git", "show", f"{release}:params.yaml", check=False)
    if old.returncode:
        pytest.skip("needs the repository's history")
    (tmp_path / "params.yaml").write_text(old.stdout)
    loaded = {section.section: section.load(tmp_path / "params.yaml") for section in SECTIONS}
    assert (loaded["capsule"].layers, loaded["weights"].gate.head) == (2, 0.55)
