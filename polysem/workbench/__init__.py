"""Correcting a word's senses by hand, with the other uses following, and every edit saved."""
