"""A missing dependency is a stale result, and a needless one is an hour lost."""

import re
from pathlib import Path

import pytest
from dependencies import BY_REVISION, code_of
from support import ROOT

from polysem.params import read_params
from stages.check_params import SECTIONS

STAGES = {
    name: stage.get("do", stage) for name, stage in read_params(ROOT / "dvc.yaml")["stages"].items()
}


def script(stage):
    return re.match(r"python -m stages\.(\w+)", STAGES[stage]["cmd"])[1]


@pytest.mark.parametrize("stage", STAGES)
def test_a_stage_lists_the_code_that_it_imports(stage):
    listed = [dep for dep in STAGES[stage]["deps"] if dep.endswith(".py")]
    used = [] if stage in BY_REVISION else code_of(script(stage))
    assert listed == used, "run `python tests/dependencies.py`"
    assert not any("/cli/" in file or "/pretrained/" in file for file in used)


@pytest.mark.parametrize("stage", STAGES)
def test_a_stage_lists_the_params_that_it_reads(stage):
    files = [file for file in code_of(script(stage)) if file != "polysem/params.py"]
    code = "".join(Path(file).read_text(encoding="utf-8") for file in files)
    listed = STAGES[stage].get("params", [])
    if listed == [{"params.yaml": None}]:
        assert stage in ("check_params", "track")
        return
    read = {s.section for s in SECTIONS if f"{s.__name__}.load(" in code}
    if "revision" in read:
        read = read - {"revision"} | {f"revision.{BY_REVISION[stage]}"}
    assert set(listed) == read
