"""Vectors of a context that a method can set beside the weighted sum of word vectors.

Each file has a function `vectors(source)`, with one row for each of a word's contexts. Its name
is the key under which an entry of `cluster.methods` lists the shares to try.
"""
