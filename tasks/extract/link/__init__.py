"""What happened to each count: the verb, label or neighbouring count that says so."""
