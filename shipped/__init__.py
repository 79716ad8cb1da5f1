"""The stages that train, calibrate and score the model that ships: `python -m shipped.NAME`."""

import stages  # noqa: F401, since it sets the garbage collector for a stage
