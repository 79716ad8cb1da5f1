"""Users' files, in and out: tables, concordances, documents, books and their limits."""
