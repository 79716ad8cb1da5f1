"""`python preloaded.py dvc repro` runs each stage in a fork of this process.

On the sample, a stage spends most of its time importing torch and MLflow. Here they are imported
once. polysem is not: each stage imports the project's copy. Most slow tests do without.
"""

import gc
import json
import os
import runpy
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import sitecustomize
import torch

LIBRARIES = """httpx huggingface_hub.file_download matplotlib.figure mlflow pandas pyarrow.parquet
    mlflow.store.tracking.sqlalchemy_store pydantic.main scipy.cluster.hierarchy scipy.stats
    sklearn.feature_extraction.text sklearn.linear_model sklearn.metrics tokenizers"""


def next_stage(pipes):
    """Returns only in a fork. DVC runs one stage at a time, and its exit status comes last."""
    while not isinstance(message := json.loads((pipes / "stages").read_text()), int):
        if not (child := os.fork()):
            return message
        (pipes / "statuses").write_text(str(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])))
    sys.exit(message)


def run(arguments, folder, environment):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    sys.path[0], sys.argv = folder, arguments
    sitecustomize.note_reads()
    runpy.run_module(arguments[0], run_name="__main__", alter_sys=True)


def main():
    for name in LIBRARIES.split():
        import_module(name)
    torch.optim.AdamW([torch.zeros(1)])  # the first one imports much of torch
    gc.freeze()
    (pipes := Path(f"{os.environ['READS_LOG']}.pipes")).mkdir()
    os.mkfifo(pipes / "stages")
    os.mkfifo(pipes / "statuses")
    command = ["sh", "-c", '"$@"; echo $? >"$STAGE_PIPES/stages"', "sh", *sys.argv[1:]]
    subprocess.Popen(command, env=os.environ | {"STAGE_PIPES": str(pipes)})
    run(*next_stage(pipes))


if __name__ == "__main__":
    main()
