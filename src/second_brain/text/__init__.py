"""Markup, sentences, words, and comparing texts."""
