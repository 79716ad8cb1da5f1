"""The code that a stage imports. Run as a script, it rewrites the code deps in `dvc.yaml`."""

import ast
import re

from support import ROOT

PIPELINES = ["dvc.yaml", "studies/dvc.yaml"]
BY_REVISION = {
    **dict.fromkeys(["stages.encode", "stages.encode_fast", "stages.encode_senses"], "encode"),
    "stages.train_lm": "train_lm",
    "studies.encode_large": "encode",
    **dict.fromkeys(["studies.ablate", "studies.train_transformer"], "studies"),
}


def imports(file):
    if file == "stages/_main.py":
        return set()
    names = set()
    for node in ast.walk(ast.parse((ROOT / file).read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            names |= {node.module, *(f"{node.module}.{alias.name}" for alias in node.names)}
        elif isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
    files = {f"{name.replace('.', '/')}.py" for name in names}
    return {file for file in files if (ROOT / file).is_file()}


def code_of(module):
    script = f"{module.replace('.', '/')}.py"
    found, fresh = set(), {script}
    while fresh:
        found |= fresh
        fresh = set().union(*map(imports, fresh)) - found
    return sorted(found, key=lambda file: (file != script, file))


def with_current_code(pipeline):
    def rewrite(match):
        head, module, indent = match.groups()
        code = [] if module in BY_REVISION else code_of(module)
        return head + "".join(f"{indent}  - {file}\n" for file in code)

    data_deps = r"(cmd: python -m ([\w.]+).*\n( +)deps:\n(?: +- (?!.*\.py\n).*\n)*)"
    return re.sub(data_deps + r"(?: +- .*\.py\n)*", rewrite, pipeline)


if __name__ == "__main__":
    for path in (ROOT / name for name in PIPELINES):
        path.write_text(with_current_code(path.read_text(encoding="utf-8")), encoding="utf-8")
