"""Git: what is committed, and keeping machines in step."""
