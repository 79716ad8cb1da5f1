"""What every part uses: the `Use` record, errors, params, safe files, cache paths and keys."""
