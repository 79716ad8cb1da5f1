"""On the sample project's path, this notes each file of data that a stage opens for reading."""

import json
import os
import sys
from pathlib import Path

WRITING = os.O_WRONLY | os.O_RDWR


def note_reads():
    log = os.open(os.environ["READS_LOG"], os.O_WRONLY | os.O_APPEND | os.O_CREAT)

    def note(event, arguments):
        if event == "open" and not isinstance(arguments[0], int) and not arguments[2] & WRITING:
            path = os.path.relpath(os.fsdecode(arguments[0]))
            if path.startswith(("data/", "models/", "metrics/")):
                os.write(log, f"{os.environ['DVC_STAGE']}\t{path}\n".encode())

    sys.addaudithook(note)


def hand_over(pipes):
    """Have preloaded.py run this `python -m STAGE`, and end as it ends."""
    stage = sys.orig_argv[2:], str(Path.cwd()), dict(os.environ)
    Path(pipes, "stages").write_text(json.dumps(stage))
    os._exit(int(Path(pipes, "statuses").read_text()))


if "DVC_STAGE" in os.environ:
    if "STAGE_PIPES" in os.environ:
        hand_over(os.environ.pop("STAGE_PIPES"))
    note_reads()
