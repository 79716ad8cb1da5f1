"""Readers and writers of data sets and users' files."""
