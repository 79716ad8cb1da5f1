"""A missing dependency is a stale result, and a needless one is an hour lost."""

import re
from pathlib import Path

import pytest
from auditing import unlisted
from dependencies import BY_REVISION, PIPELINES, code_of, dependency, reachable_source
from support import ROOT

from polysem.core.params import RETIRED, read_params
from polysem.project.sections import SECTIONS

STAGES = {
    f"{pipeline}:{name}": stage.get("do", stage)
    for pipeline in PIPELINES
    for name, stage in read_params(ROOT / pipeline)["stages"].items()
}


def module(stage):
    return re.match(r"python -m ([\w.]+)", STAGES[stage]["cmd"])[1]


@pytest.mark.parametrize("stage", STAGES)
def test_a_stage_lists_the_packages_that_it_imports(stage):
    code = ("polysem/", "stages/", f"{module(stage).replace('.', '/')}.py")
    listed = {dep for dep in STAGES[stage]["deps"] if dep.startswith(code)}
    used = set() if module(stage) in BY_REVISION else set(map(dependency, code_of(module(stage))))
    assert listed == used
    assert not used & {"polysem", "polysem/cli", "polysem/pretrained"}


def test_a_stage_opens_only_the_data_that_it_lists(project, reads):
    assert "data/split/dev.key" in reads["train_dece2s"]
    assert not unlisted(project / "dvc.lock", reads)


def test_the_pipelines_stay_short():
    assert all(len(Path(file).read_text().splitlines()) <= 500 for file in PIPELINES)
    helpers = [file.as_posix() for file in Path().glob("st*es/_[a-z]*.py")]
    assert helpers == ["stages/_main.py"]


@pytest.mark.parametrize("stage", [name for name in STAGES if name.startswith("dvc.yaml")])
def test_a_stage_lists_the_params_that_it_reads(stage):
    listed = STAGES[stage].get("params", [])
    if listed == [{"params.yaml": None}]:
        assert module(stage) in ("stages.check_params", "stages.track")
        return
    code = reachable_source(module(stage))
    read = {s.section for s in SECTIONS if re.search(rf"\b{s.__name__}\.load\(", code)}
    if "revision" in read:
        read = read - {"revision"} | {f"revision.{BY_REVISION.get(module(stage), 'encode')}"}
    assert set(listed) - RETIRED.keys() == read
