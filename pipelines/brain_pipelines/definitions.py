"""The definitions that `brain run`, `brain dagster`, `dagster dev` and a cluster all load."""

from typing import Any

import dagster as dg

from brain_assets.graph import build_assets
from brain_assets.resource import RETRY_TAGS, Brain
from brain_pipelines import automation, partitions
from brain_pipelines.brains import Brains
from second_brain.storage.home import Home
from second_brain.storage.layout import lay_out

JOB = "build_brain"


def build_definitions(home: Home) -> dg.Definitions:
    """For one brain."""
    return definitions_with(
        Brain(folder=str(home.root)),
        schedules=[automation.daily_schedule(home, JOB)],
        sensors=[automation.inbox_sensor(home, JOB)],
    )


def build_definitions_for_many(brains: Brains) -> dg.Definitions:
    """The same assets and job, with a partition for each brain."""
    return definitions_with(
        partitions.brain_resource(brains),
        partitions.PARTITIONS,
        schedules=[partitions.daily_schedule(brains, JOB)],
        sensors=[partitions.inbox_sensor(brains, JOB)],
    )


def definitions_with(
    brain: object, partitions_def: dg.PartitionsDefinition | None = None, **triggers: Any
) -> dg.Definitions:
    job = dg.define_asset_job(
        JOB, description="Import the inbox, and rebuild every table and page.", run_tags=RETRY_TAGS
    )
    return dg.Definitions(
        assets=build_assets(partitions_def),
        jobs=[job],
        # A run's tables live in its memory until they are published together.
        executor=dg.in_process_executor,
        resources={"brain": brain, "io_manager": dg.mem_io_manager},
        **triggers,
    )


@dg.definitions
def defs() -> dg.Definitions:
    if brains := Brains.locate():
        return build_definitions_for_many(brains)
    lay_out(home := Home.locate())  # so that there is an inbox
    return build_definitions(home)
