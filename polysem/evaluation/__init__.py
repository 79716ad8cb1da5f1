"""How right the senses are on a user's own labels."""
