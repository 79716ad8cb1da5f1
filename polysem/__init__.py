"""Word senses, reproducibly."""
