"""What a description says of the disaster itself: what it was, and when."""
