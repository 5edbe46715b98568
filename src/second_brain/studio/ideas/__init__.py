"""What to write next: suggestions, each with its reason and its quotes."""
