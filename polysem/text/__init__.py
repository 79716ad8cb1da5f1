"""Normalising, tokens, word forms and finding the target."""
