"""Stage 6: the places that a report names, in a form that SQL can match to OCHA's P-codes."""
