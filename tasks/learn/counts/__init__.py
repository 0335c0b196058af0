"""Train and compare the answerers of tasks/ask."""
