"""Finding a word's senses, with any trained model."""
