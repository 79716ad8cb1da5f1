"""Struyanskiy and Arefyev (2018): contexts, the Transformer, attention and weighted vectors."""
