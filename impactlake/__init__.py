"""The command line: reads options, calls a flow or a stage, prints."""
