"""The index of notes and published documents: finding them, and following their links."""
