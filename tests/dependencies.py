"""The code that a stage imports."""

import ast
from collections import defaultdict
from functools import cache

from support import ROOT

PIPELINES = ["dvc.yaml", "shipped/dvc.yaml", "studies/dvc.yaml", "stages/own/dvc.yaml"]
BY_REVISION = {
    **dict.fromkeys(["stages.encode", "shipped.encode", "shipped.encode_definitions"], "encode"),
    "shipped.encode_words": "encode",
    "stages.own.encode": "encode",
    "stages.train_lm": "train_lm",
    "studies.encode_pairs": "encode",
    **dict.fromkeys(["studies.ablate", "studies.train_transformer", "studies.levers"], "studies"),
    **dict.fromkeys(["studies.tune_wic", "studies.tune_wsd", "studies.compare_casing"], "studies"),
}
RUNNER = "stages/_main.py"  # it only starts a stage, and changes no result


@cache
def tree(file):
    return ast.parse((ROOT / file).read_text(encoding="utf-8"))


@cache
def imports(file):
    names = set()
    for node in ast.walk(tree(file)):
        if isinstance(node, ast.ImportFrom):
            names |= {node.module, *(f"{node.module}.{alias.name}" for alias in node.names)}
        elif isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
    files = {f"{name.replace('.', '/')}.py" for name in names}
    return {file for file in files - {RUNNER} if (ROOT / file).is_file()}


def code_of(module):
    found, fresh = set(), {f"{module.replace('.', '/')}.py"}
    while fresh:
        found |= fresh
        fresh = set().union(*map(imports, fresh)) - found
    return found


def dependency(file):
    """A stage's script stands for itself, and a library file for its package."""
    return file.rpartition("/")[0] if file.startswith("polysem/") else file


@cache
def names_in(definition):
    return {node.id for node in ast.walk(definition) if isinstance(node, ast.Name)}


source = cache(ast.unparse)


def reachable_source(module):
    """The source of the functions and classes that the stage names, that those name, and so on."""
    definitions = defaultdict(list)
    for node in (node for file in code_of(module) for node in tree(file).body):
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            definitions[node.name].append(node)
    found, fresh = set(), {"main"}
    while fresh:
        found |= fresh
        nodes = (node for name in fresh for node in definitions[name])
        fresh = set().union(*map(names_in, nodes)) - found
    return "\n".join(source(node) for name in found for node in definitions[name])
