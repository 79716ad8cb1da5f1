"""What polysem raises, and warns of, for a cause that the user can fix."""

import sys
from typing import Any


class PolysemError(Exception):
    """Bad input, a bad param or a missing resource. The message is one line and names the cause."""


class PolysemWarning(UserWarning):
    """An answer is given, but the user should not trust it."""


def show_warning(message: Warning | str, *_: Any, **__: Any) -> None:
    """For `warnings.showwarning` in a program: one line, without the source's."""
    print(f"warning: {message}", file=sys.stderr)


def not_installed(package: str) -> str:
    """The message for what a light install lacks."""
    return (
        f"this needs {package}, which is not installed: for the full install, run `pip install .` "
        "in polysem's source folder"
    )
