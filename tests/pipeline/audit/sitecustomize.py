"""On the sample project's path, this notes each file of data that a stage opens for reading."""

import os
import sys


def note(event, arguments):
    if event == "open" and not isinstance(arguments[0], int) and not arguments[2] & WRITING:
        path = os.path.relpath(os.fsdecode(arguments[0]))
        if path.startswith(("data/", "models/", "metrics/")):
            os.write(LOG, f"{os.environ['DVC_STAGE']}\t{path}\n".encode())


if "DVC_STAGE" in os.environ:
    WRITING = os.O_WRONLY | os.O_RDWR
    LOG = os.open(os.environ["READS_LOG"], os.O_WRONLY | os.O_APPEND | os.O_CREAT)
    sys.addaudithook(note)
