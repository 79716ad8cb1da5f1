"""The papers' experiments: a second pipeline, which plain `dvc repro` skips."""
