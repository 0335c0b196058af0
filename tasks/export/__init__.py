"""Stage 8: publish the tables as a release, read from it, and export it."""
