"""One thin script per DVC stage, run as `python -m stages.NAME`."""

from polysem.core.collector import collect_seldom

collect_seldom()  # here, since a stage's imports come before its `main`
