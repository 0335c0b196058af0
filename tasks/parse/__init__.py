"""Stage 2: a file to its description and cover."""
