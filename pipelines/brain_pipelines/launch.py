"""Running the job in this process."""

import shutil
import sqlite3
from pathlib import Path

import dagster as dg
from dagster._core.errors import DagsterExecutionInterruptedError
from dagster._core.instance.ref import InstanceRef
from sqlalchemy.exc import DatabaseError

from brain_assets.resource import OnStep, Run
from brain_pipelines import dagster_home
from brain_pipelines.definitions import JOB, build_definitions
from brain_pipelines.event_log import PooledEventLog
from second_brain.build import Build, ReadAhead
from second_brain.errors import BrainError
from second_brain.storage.home import Home

DAMAGE = ("malformed", "not a database", "no such table")
# To capture output Dagster starts `tail`, which can outlive a killed run and hold its pipes open.
NO_CAPTURE = {
    "module": "dagster._core.storage.noop_compute_log_manager",
    "class": "NoOpComputeLogManager",
}
QUIET = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}


def materialise(home: Home, on_step: OnStep | None = None, read_ahead: ReadAhead = None) -> Build:
    """Materialise every asset, recording the run for the Dagster UI. The caller holds the lock."""
    folder = dagster_home.prepare(home)
    try:
        return _execute(home, folder, on_step, read_ahead)
    except DagsterExecutionInterruptedError:
        raise KeyboardInterrupt from None
    except (DatabaseError, sqlite3.DatabaseError) as error:
        if not any(sign in str(error) for sign in DAMAGE):
            raise BrainError(
                f"Dagster cannot keep its history in {folder}: {getattr(error, 'orig', error)}. "
                "Make room or delete that folder, then run again."
            ) from None
        shutil.rmtree(folder)  # only history is lost
        return _execute(home, dagster_home.prepare(home), on_step, None)


def _execute(home: Home, folder: Path, on_step: OnStep | None, read_ahead: ReadAhead) -> Build:
    event_log = {
        "module": PooledEventLog.__module__,
        "class": PooledEventLog.__name__,
        "config": {"base_dir": str(folder / "history" / "runs")},
    }
    settings = InstanceRef.from_dir(
        str(folder), overrides={"event_log_storage": event_log, "compute_logs": NO_CAPTURE}
    )
    with Build(home, read_ahead) as build, dg.DagsterInstance.from_ref(settings) as instance:
        job = build_definitions(home, Run(build, on_step)).resolve_job_def(JOB)
        job.execute_in_process(QUIET, instance=instance)
    return build
