"""The rules of evidence: pure functions of evidence, decisions, settings and a date."""
