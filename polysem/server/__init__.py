"""`polysem serve`: the HTTP API and the workbench's page, over the Python API."""
