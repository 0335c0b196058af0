"""Stage 7: store the readings in the working database, and build the public tables from them."""
