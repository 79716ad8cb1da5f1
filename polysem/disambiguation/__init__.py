"""Word sense disambiguation and word in context."""
