import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from second_brain.team import audits, briefing, bulletins, database, inbox, opinions, plans, threads

FIRST = Path(__file__).parents[1] / "first_format" / "brain" / "team.sqlite"


@pytest.fixture(params=range(1, len(database.migrations())))
def before(home, monkeypatch, request):
    """The rows of a team that is stored in an earlier format."""
    shutil.copyfile(FIRST, home.team)
    scripts = database.migrations()[: request.param]
    with monkeypatch.context() as earlier:
        earlier.setattr(database, "migrations", lambda: scripts)
        with database.reading(home):
            return stored(home)


def stored(home):
    with closing(sqlite3.connect(home.team)) as connection:
        connection.row_factory = sqlite3.Row
        tables = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE '%word%'"
        return {
            name: [dict(row) for row in connection.execute(f"SELECT * FROM {name}")]
            for (name,) in connection.execute(tables).fetchall()
        }


def test_every_row_and_value_is_kept(home, before):
    assert len(threads.query(home)) == 6
    after = stored(home)
    for table, rows in before.items():
        for old, new in zip(rows, after[table], strict=True):
            assert old.items() <= new.items()


def test_old_records_are_ordered_searched_and_marked_like_new_ones(home, before):
    assert [one["id"] for one in plans.query(home)] == ["plan_3", "plan_1", "plan_2"]
    assert [one["id"] for one in plans.query(home) if one["is_colliding"]] == ["plan_2"]
    assert [one["status"] for one in audits.query(home)] == ["open", "in_progress", "closed"]
    assert (
        len(audits.query(home, search="watches"))
        == len(opinions.query(home, search="tuesday"))
        == 1
    )
    [said] = bulletins.query(home, search="working carousel")
    assert [problem["rule"] for problem in said["problems"]] == ["status_update"]
    assert len(inbox.query(home, kind="collision", status="open")) == 2
    assert len(inbox.query(home, kind="challenge", status="open")) == 2


def test_old_subjects_are_still_found_similar(before, ada):
    assert ada.opine("Old posts should keep their addresses")["closest"][0]["similarity"] == 1


def test_earlier_advice_to_go_ahead_is_not_given_again(home, before):
    checker = threads.VerifiedThread("fact-checker", "blog")
    assert [one["status"] for one in inbox.query(home, rule="question_has_default")] == ["ended"]
    assert not any(one["rule"] for one in briefing.gather(home, checker)["inbox"])
