"""Markdown sites and folders of notes: what their generator would show, and to whom."""
