"""A folder of brains as Dagster partitions, with a schedule and a sensor that serve them all.

The queue keeps each partition to one run at a time. So the partition alone chooses a run's brain:
a run cannot reach one without carrying the tag that the queue counts.
"""

import json
from collections.abc import Iterator
from datetime import datetime

import dagster as dg

from brain_assets.resource import PARTITION_TAG, SCHEDULED_TAG, Run, opened
from brain_pipelines.automation import (
    NOT_BUILT,
    SENSOR_SECONDS,
    UNFINISHED,
    Watch,
    encoding_key,
    is_unbuilt,
    usable_schedule,
)
from brain_pipelines.brains import Brains
from brain_pipelines.internals import get_latest_completed_cron_tick
from brain_schemas.settings import Schedule
from second_brain.storage import stamp
from second_brain.storage.home import Home

NAME = "brains"
PARTITIONS = dg.DynamicPartitionsDefinition(name=NAME)

Tick = dg.ScheduleEvaluationContext | dg.SensorEvaluationContext


def brain_resource(brains: Brains) -> dg.ResourceDefinition:
    @dg.resource(description="The brain that the run's partition names.")
    def brain(context: dg.InitResourceContext) -> Iterator[Run]:
        assert context.instance and context.run
        # Otherwise Dagster signs in to PostgreSQL afresh for each of a run's hundreds of queries.
        context.instance.optimize_for_webserver(
            statement_timeout=60_000, pool_recycle=60, max_overflow=10
        )
        home = brains.home(context.run.tags.get(PARTITION_TAG))
        with opened(home, context) as run:
            yield run

    return brain


def daily_schedule(brains: Brains, job_name: str) -> dg.ScheduleDefinition:
    # Dagster fixes a schedule's times when it loads, and brains come and change after that.
    @dg.schedule(
        job_name=job_name,
        cron_schedule="* * * * *",
        default_status=dg.DefaultScheduleStatus.RUNNING,
    )
    def daily(context: dg.ScheduleEvaluationContext) -> list[dg.RunRequest] | dg.SkipReason:
        """Starts a run for each brain that has had none for the latest time in its `[schedule]`."""
        busy = _busy(context.instance)
        due = {
            f"{name} {_last_due(home, context).isoformat()}": name
            for name, home in _register(brains, context).items()
            if name not in busy
        }
        if due:
            for run in context.instance.get_runs(dg.RunsFilter(tags={SCHEDULED_TAG: list(due)})):
                due.pop(run.tags[SCHEDULED_TAG], None)
        return [
            dg.RunRequest(run_key=key, partition_key=name, tags={SCHEDULED_TAG: key})
            for key, name in due.items()
        ] or dg.SkipReason("No brain is due.")

    return daily


def inbox_sensor(brains: Brains, job_name: str) -> dg.SensorDefinition:
    @dg.sensor(
        job_name=job_name,
        minimum_interval_seconds=SENSOR_SECONDS,
        default_status=dg.DefaultSensorStatus.RUNNING,
    )
    def inbox(context: dg.SensorEvaluationContext) -> list[dg.RunRequest] | dg.SkipReason:
        """Starts a run for each brain whose inbox or brain.toml has changed, and has settled."""
        before = json.loads(context.cursor or "{}")
        busy = _busy(context.instance)
        watches, requests, unbuilt = {}, [], []
        for name, home in _register(brains, context).items():
            watches[name] = Watch(*before.get(name, ()))
            if name in busy:  # that run may take the change in
                continue
            try:
                watch, is_due = watches[name].look(home.inbox, home.settings)
                if is_due and not stamp.is_current(home):
                    requests.append(dg.RunRequest(partition_key=name))
                elif watch.seen == watch.handled and is_unbuilt(home):
                    unbuilt.append(name)
                elif key := encoding_key(home):
                    requests.append(dg.RunRequest(run_key=key, partition_key=name))
                watches[name] = watch
            except OSError as error:
                context.log.warning(f"The inbox of {name} cannot be read: {error}")
        context.update_cursor(json.dumps(watches))
        reason = NOT_BUILT.format(", ".join(unbuilt)) if unbuilt else "Nothing new has settled."
        return requests or dg.SkipReason(reason)

    return inbox


def _register(brains: Brains, context: Tick) -> dict[str, Home]:
    """Make the partitions match the folder. Removing one deletes no run and no file."""
    homes, left_out = brains.listing()
    for reason in left_out:
        context.log.warning(reason)
    known = set(context.instance.get_dynamic_partitions(NAME))
    if added := sorted(homes.keys() - known):
        context.instance.add_dynamic_partitions(NAME, added)
    for name in known - homes.keys():
        context.instance.delete_dynamic_partition(NAME, name)
    return homes


def _busy(instance: dg.DagsterInstance) -> set[str | None]:
    """The brains that have a run under way or waiting."""
    runs = instance.get_runs(UNFINISHED)
    return {run.tags.get(PARTITION_TAG) for run in runs}


def _last_due(home: Home, context: dg.ScheduleEvaluationContext) -> datetime:
    def latest(when: Schedule) -> datetime:
        now = context.scheduled_execution_time
        return get_latest_completed_cron_tick(when.cron, now, when.timezone)

    try:
        return latest(usable_schedule(home))
    except Exception as error:  # whatever is wrong with one brain, the rest must run
        context.log.warning(f"{home.root.name} runs at the default time: {error}")
        return latest(Schedule())
