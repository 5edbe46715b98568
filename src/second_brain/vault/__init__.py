"""Markdown notes as files: where they lie, how they are read, and who may write them."""
