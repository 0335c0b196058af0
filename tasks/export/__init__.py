"""Stage 7: publish the tables as a release, and read from it."""
