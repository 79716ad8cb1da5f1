"""Training the sense space: the definitions' side with a first head, then every other head."""
