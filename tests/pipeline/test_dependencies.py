"""A missing dependency is a stale result, and a needless one is an hour lost."""

import re
from pathlib import Path

import pytest
from dependencies import BY_REVISION, PIPELINES, code_of
from support import ROOT

from polysem.params import read_params
from stages.check_params import SECTIONS

STAGES = {
    f"{pipeline}:{name}": stage.get("do", stage)
    for pipeline in PIPELINES
    for name, stage in read_params(ROOT / pipeline)["stages"].items()
}


def module(stage):
    return re.match(r"python -m ([\w.]+)", STAGES[stage]["cmd"])[1]


@pytest.mark.parametrize("stage", STAGES)
def test_a_stage_lists_the_code_that_it_imports(stage):
    listed = [dep for dep in STAGES[stage]["deps"] if dep.endswith(".py")]
    used = [] if module(stage) in BY_REVISION else code_of(module(stage))
    assert listed == used, "run `python tests/dependencies.py`"
    assert not any("/cli/" in file or "/pretrained/" in file for file in used)


@pytest.mark.parametrize("stage", [name for name in STAGES if name.startswith("dvc.yaml")])
def test_a_stage_lists_the_params_that_it_reads(stage):
    files = [file for file in code_of(module(stage)) if file != "polysem/params.py"]
    code = "".join(Path(file).read_text(encoding="utf-8") for file in files)
    listed = STAGES[stage].get("params", [])
    if listed == [{"params.yaml": None}]:
        assert module(stage) in ("stages.check_params", "stages.track")
        return
    read = {s.section for s in SECTIONS if re.search(rf"\b{s.__name__}\.load\(", code)}
    if "revision" in read:
        read = read - {"revision"} | {f"revision.{BY_REVISION.get(module(stage), 'encode')}"}
    assert set(listed) == read
