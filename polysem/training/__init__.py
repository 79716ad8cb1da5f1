"""The one training loop, with its checkpoints and live curves."""
