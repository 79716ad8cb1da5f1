"""A word across a user's corpus: hits, senses, shares by group, a report and an inventory."""
