"""Heads: the small networks over a frozen encoder's states, and what their training shares."""
