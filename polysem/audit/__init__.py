"""A whole dictionary against a corpus: which entries need revision."""
