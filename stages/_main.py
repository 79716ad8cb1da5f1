"""How a stage starts and fails."""

import sys
from collections.abc import Callable

from polysem.errors import PolysemError


def run(main: Callable[..., None]) -> None:
    """Call `main` with the command's arguments. A cause that the user can fix is one line."""
    try:
        main(*sys.argv[1:])
    except (PolysemError, OSError) as error:
        sys.exit(f"error: {error}")
