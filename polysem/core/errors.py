"""What polysem raises, and warns of, for a cause that the user can fix."""


class PolysemError(Exception):
    """Bad input, a bad param or a missing resource. The message is one line and names the cause."""


class PolysemWarning(UserWarning):
    """An answer is given, but the user should not trust it."""


def not_installed(package: str) -> str:
    """The message for what a light install lacks."""
    return (
        f"this needs {package}, which is not installed: for the full install, run `pip install .` "
        "in polysem's source folder"
    )
