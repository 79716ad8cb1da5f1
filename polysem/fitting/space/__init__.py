"""Training the sense space: the definitions' side with a teacher's head, then every student."""
