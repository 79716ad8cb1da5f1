"""Naming the senses of a text, with any trained head."""
