"""The figures of a description's tables: a cell gives the number, and its labels say what it counts."""
