"""Many brains on Celery, PostgreSQL and Redis: right, one run at a time, and past a dead worker.

Everything runs on loopback in a temporary folder, and is removed afterwards.
"""

import argparse
import os
import shutil
import signal
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations
from pathlib import Path
from typing import Any

import dagster as dg

from benchmarks import corpus
from benchmarks.cluster_servers import Cluster, missing
from benchmarks.timing import BRAIN, measure
from brain_pipelines.definitions import JOB
from second_brain.storage import warehouse
from second_brain.storage.home import Home
from second_brain.storage.layout import lay_out

NOW = "2026-06-15T12:00:00"
POSTS = 60
WORKERS = ("one", "two")
BROKEN = "broken"
PARTITION = "dagster/partition"
ASSET_JOB = "__ASSET_JOB"  # what the UI's Materialize button launches
WHERE = {
    "repositoryLocationName": "brain_pipelines.definitions",
    "repositoryName": "__repository__",
}

Status = dg.DagsterRunStatus
Check = tuple[str, str, bool]


def invent(home: Home, seed: int) -> None:
    lay_out(home)
    # Due once as the schedule starts, and not again while this runs.
    home.settings.write_text('[schedule]\ncron = "0 6 29 2 *"\n')
    corpus.linkedin(home.inbox / "linkedin", POSTS, seed)


def content(home: Home) -> dict[str, object]:
    """Every page's bytes and every table's rows, by name."""
    if not home.warehouse.exists():
        return {}
    pages = {str(p.relative_to(home.pages)): p.read_bytes() for p in home.pages.rglob("*.md")}
    names = [row["name"] for row in warehouse.rows(home, "SHOW TABLES")]
    tables = {name: sorted(map(repr, warehouse.rows(home, f'FROM "{name}"'))) for name in names}
    return {**pages, **tables}


class Proof:
    def __init__(self, cluster: Cluster, instance: dg.DagsterInstance) -> None:
        self.cluster, self.instance = cluster, instance

    def runs(self, brain: str | None = None) -> list[dg.RunRecord]:
        """Oldest first."""
        chosen = dg.RunsFilter(tags={PARTITION: brain} if brain else None)
        return list(self.instance.get_run_records(chosen, ascending=True))

    def status(self, run_id: str) -> Status:
        return self.instance.get_run_records(dg.RunsFilter([run_id]))[0].dagster_run.status

    def settle(self, *brains: str) -> None:
        """Wait until these brains have run, and no run or retry is to come."""

        def is_settled() -> bool:
            runs = [record.dagster_run for record in self.runs()]
            parents = {run.parent_run_id for run in runs}
            return {run.tags[PARTITION] for run in runs} >= set(brains) and all(
                run.is_finished
                and (run.tags.get("dagster/will_retry") != "true" or run.run_id in parents)
                for run in runs
            )

        self.cluster.wait("the runs to finish", is_settled, every=2)

    def launch(self, brain: str, *assets: str) -> str:
        """As the UI does: the whole job, or some assets."""
        selector: dict[str, object] = {**WHERE, "jobName": ASSET_JOB if assets else JOB}
        if assets:
            selector["assetSelection"] = [{"path": [name]} for name in assets]
        answer = self.cluster.ask(
            """mutation($run: ExecutionParams!) { launchRun(executionParams: $run) {
                ... on LaunchRunSuccess { run { id } } ... on Error { message } } }""",
            run={
                "selector": selector,
                "executionMetadata": {"tags": [{"key": PARTITION, "value": brain}]},
            },
        )
        assert "run" in answer, answer
        return str(answer["run"]["id"])

    def switch_sensor(self, *, on: bool) -> None:
        sensor = {**WHERE, "sensorName": "inbox"}
        if on:
            start = (
                "mutation($s: SensorSelector!) { startSensor(sensorSelector: $s) { __typename }}"
            )
            self.cluster.ask(start, s=sensor)
            return
        find = (
            "query($s: SensorSelector!) { sensorOrError(sensorSelector: $s) {... on Sensor {id}}}"
        )
        stop = "mutation($id: String!) { stopSensor(id: $id) { __typename } }"
        self.cluster.ask(stop, id=self.cluster.ask(find, s=sensor)["id"])

    def stop_schedule(self) -> None:
        find = """query($s: ScheduleSelector!) {
            scheduleOrError(scheduleSelector: $s) { ... on Schedule { id } } }"""
        stop = "mutation($id: String!) { stopRunningSchedule(id: $id) { __typename } }"
        self.cluster.ask(
            stop, id=self.cluster.ask(find, s={**WHERE, "scheduleName": "daily"})["id"]
        )

    def wait_until_midway(self, run_id: str, steps: int) -> None:
        def is_midway() -> bool:
            return len(self.instance.all_logs(run_id, dg.DagsterEventType.STEP_SUCCESS)) >= steps

        self.cluster.wait("a run to be under way", is_midway, every=0.05)

    def kill_worker_of(self, run_id: str) -> str:
        launcher: Any = self.instance.run_launcher
        tags = self.instance.get_run_records(dg.RunsFilter([run_id]))[0].dagster_run.tags
        task = launcher.celery.backend.get_task_meta(tags["dagster-celery/task_id"])
        name: str = task["result"]["hostname"].split("@")[0]
        self.cluster.kill(name)
        return name

    def steps(self, run_id: str) -> int:
        return self.instance.get_run_stats(run_id).steps_succeeded

    def overlaps(self) -> tuple[int, int]:
        """How many pairs of runs were under way together: of one brain, and of two."""
        spans = [
            (record.dagster_run.tags[PARTITION], record.start_time, record.end_time)
            for record in self.runs()
            if record.start_time and record.end_time
        ]
        pairs = [a[0] == b[0] for a, b in combinations(spans, 2) if a[1] < b[2] and b[1] < a[2]]
        return sum(pairs), len(pairs) - sum(pairs)


def prove(folder: Path, count: int) -> Iterator[Check]:
    names = [f"creator-{number:02}" for number in range(count)]
    late = "latecomer"
    homes = {name: Home(folder / "brains" / name) for name in [*names, late]}
    local = {name: Home(folder / "local" / name) for name in homes}
    for seed, name in enumerate(homes):
        invent(local[name], seed)
    for name in names:
        shutil.copytree(local[name].root, homes[name].root)
    shutil.copytree(local[late].root, folder / late)
    lay_out(broken := Home(folder / "brains" / BROKEN))
    broken.settings.write_text("[schedule\n")

    with Cluster(folder, folder / "brains") as cluster:
        cluster.start_servers()
        os.environ.update(cluster.variables)
        proof = Proof(cluster, cluster.enter_context(dg.DagsterInstance.get()))
        cluster.start_ui()
        proof.switch_sensor(on=False)  # so that the first runs are the schedule's
        cluster.start_daemon()
        for worker in WORKERS:
            cluster.start_worker(worker)

        proof.settle(*names, BROKEN)
        yield from scheduled(proof, names)
        proof.switch_sensor(on=True)
        yield from killed(proof, names[0], homes[names[0]])

        proof.stop_schedule()  # the sensor alone must find the next one
        (folder / late).rename(homes[late].root)
        yield from from_the_ui(proof, names[-1])
        proof.settle(late)
        run = proof.runs(late)[0].dagster_run
        is_found = run.is_success and "dagster/sensor_name" in run.tags
        yield "A brain added later is built by the sensor", run.status.value.lower(), is_found
        same, other = proof.overlaps()
        figures = f"{same} pairs; {other} of different brains"
        yield "No two runs of one brain overlap", figures, not same and other > 0

    clustered = {name: content(home) for name, home in homes.items()}
    shutil.rmtree(folder / "brains")
    (folder / "local").rename(folder / "brains")  # an import's id is made from its path
    yield from run_locally(homes, clustered)


def run_locally(homes: dict[str, Home], clustered: dict[str, dict[str, object]]) -> Iterator[Check]:
    start = time.perf_counter()
    with ThreadPoolExecutor(len(WORKERS)) as pool:
        list(pool.map(lambda home: measure(BRAIN, "run", "--dir", home.root), homes.values()))
    seconds = time.perf_counter() - start
    local = {name: content(home) for name, home in homes.items()}
    are_distinct = len({str(found["documents"]) for found in local.values()}) == len(homes)
    figures = f"{len(homes)} different brains in {seconds:.0f} s"
    yield "`brain run` builds copies, two at a time", figures, are_distinct
    wrong = [
        f"{name}/{part}"
        for name, expected in local.items()
        for part in sorted(expected | clustered[name])
        if expected.get(part) != clustered[name].get(part)
    ]
    figures = " ".join(wrong[:10]) or f"all {sum(map(len, local.values()))}"
    yield "Pages and tables equal those copies'", figures, not wrong


def scheduled(proof: Proof, names: list[str]) -> Iterator[Check]:
    records = [record for name in names for record in proof.runs(name)]
    good = sum(record.dagster_run.is_success for record in records)
    seconds = max(r.end_time or 0 for r in records) - min(r.start_time or 0 for r in records)
    figures = f"{good} of {len(records)} in {seconds:.0f} s"
    yield "The schedule runs each brain once", figures, good == len(records) == len(names)
    failures = [record.dagster_run.is_failure for record in proof.runs(BROKEN)]
    yield "A broken brain.toml fails alone", f"{len(failures)} tries", all(failures)


def killed(proof: Proof, name: str, home: Home) -> Iterator[Check]:
    run_id = proof.launch(name)
    proof.wait_until_midway(run_id, steps=5)
    worker, start = proof.kill_worker_of(run_id), time.time()
    home.warehouse.unlink()  # what is compared later can only be the retry's work
    shutil.rmtree(home.pages)
    proof.settle()
    first, dead, *retries = proof.runs(name)
    done, whole = proof.steps(run_id), proof.steps(first.dagster_run.run_id)
    is_redone = dead.dagster_run.is_failure and [
        (run.parent_run_id, run.is_success, proof.steps(run.run_id))
        for run in (retry.dagster_run for retry in retries)
    ] == [(run_id, True, whole)]
    seconds = (retries[-1].end_time or 0) - start if retries else 0
    figures = f"killed at step {done} of {whole}; done {seconds:.0f} s later"
    yield "A killed worker's brain is redone whole", figures, is_redone and done < whole
    proof.cluster.start_worker(worker)


def from_the_ui(proof: Proof, name: str) -> Iterator[Check]:
    stopped = proof.launch(name)
    queued = [proof.launch(name, "documents"), proof.launch(name)]
    proof.wait_until_midway(stopped, steps=1)
    proof.cluster.ask("mutation($id: String!) {terminateRun(runId: $id) {__typename}}", id=stopped)
    proof.settle()
    status = proof.status(stopped)
    yield "Terminate in the UI is not retried", status.value.lower(), status == Status.CANCELED
    is_done = all(proof.status(run_id) == Status.SUCCESS for run_id in queued)
    steps = [proof.steps(run_id) for run_id in queued]
    figures = f"{steps[0]} and {steps[1]} steps"
    yield "The UI builds a whole brain for one asset", figures, is_done and steps[0] == steps[1]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--brains", type=int, default=20, help="two or more; default: 20")
    count = max(2, parser.parse_args().brains)
    if needs := missing():
        print("This proof needs:", *needs, sep="\n  ", file=sys.stderr)
        return 2
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it still cleans up
    os.environ.update(BRAIN_NOW=NOW, BRAIN_REPO="")
    failures = 0
    with tempfile.TemporaryDirectory() as folder:
        for claim, figures, holds in prove(Path(folder).resolve(), count):
            print(f"{'ok' if holds else 'FAILED':7}{claim:46}{figures}", flush=True)
            failures += not holds
    return min(failures, 1)


if __name__ == "__main__":
    sys.exit(main())
