"""The stages that score your own sets with the two papers' trained models."""
