"""The work, as plain functions: a folder a stage. Nothing here imports Prefect."""
