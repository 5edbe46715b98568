"""What starts a run when nobody does."""

import json
from logging import Logger
from pathlib import Path
from typing import NamedTuple
from zoneinfo import ZoneInfo

import dagster as dg
from dagster._utils.schedules import is_valid_cron_string

from brain_schemas.settings import Schedule
from second_brain.errors import BrainError
from second_brain.storage import files
from second_brain.storage.home import Home
from second_brain.storage.ids import digest
from second_brain.storage.settings import load_settings

SENSOR_SECONDS = 15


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


def poll(home: Home, log: Logger) -> None:
    """Fetch the brain's feeds into its inbox. One that fails is only a warning."""
    if urls := load_settings(home).feeds.urls if home.exists() else []:
        from second_brain.fetch.feeds import poll_feeds

        for feed in poll_feeds(home, urls):
            if feed.outcome == "failed":
                log.warning(f"{feed.feed}: {feed.detail}")


def daily_schedule(home: Home, job_name: str) -> dg.ScheduleDefinition:
    when = usable_schedule(home) if home.exists() else Schedule()

    @dg.schedule(
        job_name=job_name,
        cron_schedule=when.cron,
        execution_timezone=when.timezone,
        default_status=dg.DefaultScheduleStatus.RUNNING,
    )
    def daily(context: dg.ScheduleEvaluationContext) -> dg.RunRequest:
        """Polls the feeds, then rebuilds: facts age even when nothing is imported."""
        poll(home, context.log)
        return dg.RunRequest()

    return daily


def inbox_sensor(home: Home, job_name: str) -> dg.SensorDefinition:
    @dg.sensor(
        job_name=job_name,
        minimum_interval_seconds=SENSOR_SECONDS,
        default_status=dg.DefaultSensorStatus.RUNNING,
    )
    def inbox(context: dg.SensorEvaluationContext) -> dg.RunRequest | dg.SkipReason:
        """Starts a run when a file in ingest/inbox/ is new or changed, and has stopped growing."""
        watch, is_due = Watch(*json.loads(context.cursor or "[]")).look(home.inbox)
        context.update_cursor(json.dumps(watch))
        if is_due:
            return dg.RunRequest()
        is_settling = watch.seen != watch.handled
        return dg.SkipReason(
            "Waiting for files to stop growing." if is_settling else "Nothing new."
        )

    return inbox
