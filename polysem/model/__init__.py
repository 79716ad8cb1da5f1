"""A trained model: its manifest, loading it, and what it makes of uses and definitions."""
