"""The queue and the launchers, without servers. `python -m benchmarks.cluster` has real ones."""

from pathlib import Path

import dagster as dg
import pytest
import yaml
from dagster._core.launcher import WorkerStatus
from dagster._utils.tags import TagConcurrencyLimitsCounter

from brain_assets.resource import lock_tag
from brain_pipelines import dagster_home
from brain_pipelines.definitions import JOB
from second_brain.storage import files
from second_brain.storage.home import Home

DEPLOY = Path(__file__).parents[2] / "deploy"


def started(instance, **tags):
    run = dg.DagsterRun(JOB, tags=tags, status=dg.DagsterRunStatus.STARTED)
    instance.report_engine_event("Working", instance.add_run(run))
    return run


def health(instance, run):
    return instance.run_launcher.check_run_worker_health(run).status


@pytest.fixture
def local(home):
    with dg.DagsterInstance.from_config(str(dagster_home.prepare(home))) as instance:
        yield instance


@pytest.fixture
def cluster(tmp_path, monkeypatch):
    """The deployment's settings, with SQLite, and with Celery in memory."""
    pytest.importorskip("dagster_celery")
    settings = yaml.safe_load((DEPLOY / "dagster.yaml").read_text())
    del settings["storage"]
    settings["run_launcher"]["config"].update(broker="memory://", backend="cache+memory://")
    (tmp_path / "dagster.yaml").write_text(yaml.safe_dump(settings))
    with dg.DagsterInstance.from_config(str(tmp_path)) as instance:
        yield instance


@pytest.mark.parametrize("where", ["local", "cluster"])
def test_the_queue_holds_back_only_a_second_run_of_the_same_brain(where, request):
    instance = request.getfixturevalue(where)
    limits = instance.get_concurrency_config().run_queue_config.tag_concurrency_limits
    ada, bo = (dg.DagsterRun(JOB, tags={"dagster/partition": name}) for name in ("ada", "bo"))
    queue = TagConcurrencyLimitsCounter(limits, [ada])
    assert queue.is_blocked(ada)
    assert not queue.is_blocked(bo)
    assert instance.run_monitoring_enabled and instance.run_retries_enabled


def claiming(instance, lock):
    run_id = started(instance).run_id
    instance.add_run_tags(run_id, {lock_tag(run_id): str(lock)})
    return instance.get_run_by_id(run_id)


def test_a_local_run_is_dead_once_the_lock_that_it_claims_is_free(local, home):
    run = claiming(local, home.lock("run"))
    with files.locked(home.lock("run")):
        assert health(local, run) == WorkerStatus.RUNNING
    assert health(local, run) == WorkerStatus.FAILED
    assert health(local, started(local, **run.tags)) == WorkerStatus.RUNNING  # its retry
    local.add_run_tags(run.run_id, {lock_tag(run.run_id): ""})  # it let go, and is about to succeed
    assert health(local, run) == WorkerStatus.RUNNING


def test_a_local_run_whose_brain_has_gone_is_dead(local, tmp_path):
    gone = Home(tmp_path / "gone")
    assert health(local, claiming(local, gone.lock("run"))) == WorkerStatus.FAILED
    assert not gone.root.exists()


def test_a_task_that_a_silent_worker_left_started_is_dead(cluster, monkeypatch):
    monkeypatch.setattr("brain_pipelines.celery_launcher.ANSWER_SECONDS", 0.1)
    cluster.run_launcher.celery.backend.store_result("t1", {"hostname": "one@gone"}, "STARTED")
    run = started(cluster, **{"dagster-celery/task_id": "t1"})
    assert health(cluster, run) == WorkerStatus.FAILED


def test_a_run_whose_task_ended_or_was_lost_is_dead(cluster):
    cluster.run_launcher.celery.backend.store_result("t2", 1, "SUCCESS")
    for tags in ({"dagster-celery/task_id": "t2"}, {"dagster-celery/task_id": "lost"}, {}):
        assert health(cluster, started(cluster, **tags)) == WorkerStatus.FAILED


def test_terminating_is_recorded_so_that_it_is_not_retried(cluster):
    run = started(cluster, **{"dagster-celery/task_id": "t3"})
    assert cluster.run_launcher.terminate(run.run_id)
    assert cluster.get_run_by_id(run.run_id).status == dg.DagsterRunStatus.CANCELING
