"""Public data sets: their readers, the files that stages make of them, and the official metrics."""
