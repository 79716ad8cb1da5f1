"""Training and calibrating the model that ships. No command imports it."""
