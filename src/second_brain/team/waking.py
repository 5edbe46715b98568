"""The former name of `briefing`, for the two modules that still import it."""

from second_brain.team.briefing import context_text, overview

__all__ = ["context_text", "overview"]
