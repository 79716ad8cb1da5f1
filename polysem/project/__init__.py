"""A DVC project: starting one, the list of its params, and exporting its models."""
