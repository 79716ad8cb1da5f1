"""Lists of senses, and the way from a word to its entries."""
