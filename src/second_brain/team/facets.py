"""What the lists of team memory can be filtered by."""

from second_brain.storage.home import Home
from second_brain.team.database import reading

SCOPED = ("threads", "bulletins", "opinions", "audits", "plan_scopes", "messages")


def facets(home: Home) -> dict[str, list[str]]:
    """Every scope that is in use, and every thread's name, in alphabetical order."""
    scopes = " UNION ".join(f"SELECT DISTINCT scope FROM {table}" for table in SCOPED)
    with reading(home) as db:
        return {
            "scopes": [row["scope"] for row in db.run(f"{scopes} ORDER BY scope")],
            "threads": [row["name"] for row in db.run("SELECT name FROM threads ORDER BY name")],
        }
