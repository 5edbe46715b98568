"""How long an intent holds its scope, in SQL that gives the same answer after a wrong clock."""

from datetime import timedelta

LIFE = timedelta(hours=24)
END = "UPDATE intents SET ends_at = max(at, min(ends_at, ?))"
"""Ends intents at a given time, and never before they began."""


def active(now: str = "?") -> str:
    """One that was ended early stays ended, even if the clock has since been put back."""
    term = "strftime('%s', ends_at) - strftime('%s', at)"
    return f"(ends_at > {now} AND {term} >= {LIFE.total_seconds():.0f})"


def colliding(now: str) -> str:
    """Whether a row of `intents` is active, and so is one that it collided with."""
    is_active = active(f"'{now}'")
    return (
        f"({is_active} AND EXISTS (SELECT 1 FROM collisions JOIN intents AS rival "
        f"ON rival.id = rival_id WHERE intent_id = intents.id AND {is_active}))"
    )
