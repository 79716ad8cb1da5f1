"""Fetching and checking the public data sets."""
