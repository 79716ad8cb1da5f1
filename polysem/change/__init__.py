"""Which words changed their meaning between groups of texts, and how."""
