"""The two papers, one folder each."""
