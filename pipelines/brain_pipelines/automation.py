"""What starts a run when nobody does."""

import json
from pathlib import Path
from typing import NamedTuple
from zoneinfo import ZoneInfo

import dagster as dg

from brain_assets.resource import SCHEDULED_TAG
from brain_pipelines.internals import is_valid_cron_string
from brain_schemas.settings import Schedule
from second_brain.errors import BrainError
from second_brain.profile.pillars import backlog
from second_brain.storage import files, stamp
from second_brain.storage.home import Home
from second_brain.storage.ids import digest
from second_brain.storage.settings import load_settings

SENSOR_SECONDS = 15
ENDED = {dg.DagsterRunStatus.SUCCESS, dg.DagsterRunStatus.FAILURE, dg.DagsterRunStatus.CANCELED}
UNFINISHED = dg.RunsFilter(statuses=[one for one in dg.DagsterRunStatus if one not in ENDED])
NOT_BUILT = "The last run ended before it had built {}. See its log, and re-execute it."


def is_unbuilt(home: Home) -> bool:
    return bool(files.signature(home.inbox)) and not stamp.has_built_inbox(home)


def encoding_key(home: Home) -> str | None:
    """Names the run that goes on with the encoder's first pass. None follows one that is stuck."""
    try:
        posts = backlog.waiting(home)
    except BrainError:  # broken settings fail in a run, where they are seen, and stop no sensor
        return None
    return f"encode {home.root.name} {posts} {stamp.inbox(home)}" if posts else None


class Watch(NamedTuple):
    """What a sensor remembers of some files between one look and the next."""

    seen: str | None = None
    handled: str | None = None

    def look(self, *paths: Path) -> tuple["Watch", bool]:
        """Also says whether a run is due: the files have changed, but not since the last look."""
        listing = files.signature(*paths)
        state = digest(ascii(listing).encode())
        is_due = bool(listing) and state == self.seen != self.handled
        return Watch(state, state if is_due or not listing else self.handled), is_due


def usable_schedule(home: Home) -> Schedule:
    """The brain's `[schedule]`, if Dagster can follow it."""
    when = load_settings(home).schedule
    if not is_valid_cron_string(when.cron):
        raise BrainError(f'{home.settings}: schedule.cron is not valid. Write it like "0 6 * * *".')
    try:
        ZoneInfo(when.timezone)
    except (LookupError, ValueError, OSError):
        raise BrainError(
            f'{home.settings}: schedule.timezone is not known. Write it like "Europe/Oslo".'
        ) from None
    return when


def daily_schedule(home: Home, job_name: str) -> dg.ScheduleDefinition:
    when = usable_schedule(home) if home.exists() else Schedule()

    @dg.schedule(
        job_name=job_name,
        cron_schedule=when.cron,
        execution_timezone=when.timezone,
        default_status=dg.DefaultScheduleStatus.RUNNING,
    )
    def daily() -> dg.RunRequest:
        """Starts a run that polls the feeds first. Facts age even when nothing is imported."""
        return dg.RunRequest(tags={SCHEDULED_TAG: "true"})

    return daily


def inbox_sensor(home: Home, job_name: str) -> dg.SensorDefinition:
    @dg.sensor(
        job_name=job_name,
        description=f"Starts a run when a new or changed file in {home.inbox} stops growing.",
        minimum_interval_seconds=SENSOR_SECONDS,
        default_status=dg.DefaultSensorStatus.RUNNING,
    )
    def inbox(context: dg.SensorEvaluationContext) -> dg.RunRequest | dg.SkipReason:
        watch, is_due = Watch(*json.loads(context.cursor or "[]")).look(home.inbox)
        context.update_cursor(json.dumps(watch))
        if not is_unbuilt(home):
            if (key := encoding_key(home)) and not context.instance.get_runs_count(UNFINISHED):
                return dg.RunRequest(run_key=key)
            return dg.SkipReason(f"Nothing new in {home.inbox}.")
        if is_due:
            return dg.RunRequest()
        if watch.seen != watch.handled:
            return dg.SkipReason("Waiting for files to stop growing.")
        if context.instance.get_runs_count(UNFINISHED):
            return dg.SkipReason("A run is under way.")
        return dg.SkipReason(NOT_BUILT.format("the inbox"))

    return inbox
