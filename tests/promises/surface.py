"""The names that programs rely on. At a release, `python tests/promises/surface.py` prints them."""

import inspect
import json
from pathlib import Path

from ruamel.yaml import YAML
from typer.main import get_command

import polysem
from polysem.cli.main import app


def commands(command=None, path="polysem"):
    command = command or get_command(app)
    yield path
    arguments = [p for p in command.params if p.param_type_name == "argument"]
    yield from (f"{path} argument {number + 1}" for number in range(len(arguments)))
    yield from (f"{path} {flag}" for p in command.params if p not in arguments for flag in p.opts)
    for name, child in getattr(command, "commands", {}).items():
        yield from commands(child, f"{path} {name}")


def arguments(name, function):
    """Each with its place and its default, since callers rely on both."""
    yield name
    for place, p in enumerate(inspect.signature(function).parameters.values()):
        default = "" if p.default is p.empty else f"={p.default!r}"
        yield f"{name} {'*' if p.kind is p.KEYWORD_ONLY else place}:{p.name}{default}"


def api():
    for name in polysem.__all__:
        kind = getattr(polysem, name)
        if isinstance(kind, type) and issubclass(kind, BaseException):
            yield f"{name}({kind.__base__.__name__})"
            continue
        yield from arguments(name, kind)
        for member, value in inspect.getmembers(kind):
            if not member.startswith("_") and (callable(value) or isinstance(value, property)):
                own = f"{name}.{member}"
                yield from arguments(own, value) if callable(value) else [own]


def keys(tree, path):
    if not isinstance(tree, dict):
        return [path]
    return [key for name, branch in tree.items() for key in keys(branch, f"{path}/{name}")]


def surface():
    def read(path):
        return YAML(typ="safe").load(Path(path))

    homes = ["", "studies/"]
    patterns = ["*.json", "training/*.json", "transformers/*.json"]
    metrics = [file for h in homes for p in patterns for file in Path(f"{h}metrics").glob(p)]
    return {
        "commands": list(commands()),
        "api": list(api()),
        "params": [key for h in homes for key in keys(read(f"{h}params.yaml"), f"{h}params")],
        "metrics": [key for f in sorted(metrics) for key in keys(read(f), f.as_posix())],
        "stages": [f"{h}{name}" for h in homes for name in read(f"{h}dvc.yaml")["stages"]],
    }


if __name__ == "__main__":
    print(json.dumps(surface(), indent=0))
