"""The one exception that polysem raises for a cause that the user can fix."""


class PolysemError(Exception):
    """Bad input, a bad param or a missing resource. The message is one line and names the cause."""
