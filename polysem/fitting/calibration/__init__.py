"""Fitting all that a manifest holds, on train and dev data."""
