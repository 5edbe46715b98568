"""Whatever is selected, and wherever a run stops, Dagster says what a reader can see."""

import dagster as dg
import pytest

from brain_assets import graph
from brain_assets.resource import Run
from brain_assets.steps import Check, PageStep, TableStep, all_steps
from brain_pipelines.definitions import JOB, build_definitions
from second_brain import publishing
from second_brain.storage import files, ledger, stamp, warehouse

NEWS = "---\ntitle: News\ndate: 2026-06-10\n---\nI have joined Larchwood Robotics."
STEPS = all_steps()
TABLES = {name for name, step in STEPS.items() if isinstance(step, TableStep)}
ASSETS = {name for name, step in STEPS.items() if isinstance(step, TableStep | PageStep)}
UNWRITTEN = {"opinions_md", "audits_md"}


@pytest.fixture
def pending(home):
    """A brain whose next run has a post to import, and entries to add to the ledger."""
    (home.inbox / "news.md").write_text(NEWS)
    (home.drafts / "kiln.md").write_text("The kiln cracked on its first firing.")
    home.user_profile.write_text("Name: Ada Quill")
    return home


def execute(home, *names, job=None):
    """The result, and the metadata of each asset that Dagster's own records call materialised."""
    job = job or build_definitions(home).resolve_job_def(JOB)
    with dg.DagsterInstance.ephemeral() as instance:
        result = job.execute_in_process(
            {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}},
            instance=instance,
            asset_selection=list(map(dg.AssetKey, names)) or None,
            raise_on_error=False,
        )
        events = instance.all_logs(result.run_id, dg.DagsterEventType.ASSET_MATERIALIZATION)
    reported = (event.asset_materialization for event in events)
    return result, {one.asset_key.to_user_string(): one.metadata for one in reported}


def assert_counts_agree(home, reported):
    for name in TABLES:
        [stored] = warehouse.rows(home, f'SELECT count(*) AS n FROM "{name}"')
        assert reported[name]["dagster/row_count"].value == stored["n"]


def test_any_selection_runs_every_step(home):
    job = build_definitions(home).resolve_job_def(JOB)

    def steps(job):
        return {str(handle) for handle in job.graph.iterate_node_handles()}

    for name in ASSETS:
        assert steps(job.get_subset(asset_selection={dg.AssetKey(name)})) == steps(job)


@pytest.mark.parametrize("names", [["imports"], ["facts", "citations"], ["drift_md"]])
def test_a_selection_publishes_and_reports_a_whole_brain(pending, brain, names):
    brain("tell", "skill", "Welding")
    result, reported = execute(pending, *names)
    assert result.success
    assert reported.keys() == ASSETS - UNWRITTEN
    assert not (pending.pages / "opinions.md").exists()
    assert_counts_agree(pending, reported)
    assert not warehouse.rows(pending, "FROM citations ANTI JOIN evidence ON evidence_id = id")
    [baseline] = [entry.baseline for entry in ledger.read(pending) if entry.type == "baseline"]
    assert "Larchwood Robotics" in [fact["value"] for fact in baseline["facts"]]
    assert stamp.is_current(pending)


@pytest.mark.parametrize("error", [ValueError, dg.DagsterExecutionInterruptedError])
def test_a_run_that_stops_at_any_step_shows_and_reports_nothing(pending, monkeypatch, error):
    job = build_definitions(pending).resolve_job_def(JOB)
    visible = (pending.warehouse, pending.pages, pending.ledger)
    before = files.signature(*visible)
    names = [name for name, step in STEPS.items() if not isinstance(step, Check)]
    # Dagster treats every step alike, so the slower kind of stop is tried at a few.
    for doomed in [*(names if error is ValueError else ["documents", "drift_md"]), graph.PUBLISH]:

        def begin(run, name, doomed=doomed):
            if name == doomed:
                raise error

        monkeypatch.setattr(Run, "begin", begin)
        result, reported = execute(pending, job=job)
        assert (result.success, reported) == (False, {}), doomed
        assert files.signature(*visible) == before, doomed
    assert not stamp.has_built_inbox(pending)


def test_a_run_that_stops_among_the_pages_reports_just_what_it_wrote(pending, monkeypatch):
    sound, written = publishing.write_pages, []

    def fill_the_disk(home, owned, content):
        if len(written) == 2:
            raise OSError("No space left on device")
        written.append(owned)
        return sound(home, owned, content)

    monkeypatch.setattr(publishing, "write_pages", fill_the_disk)
    result, reported = execute(pending)
    assert not result.success
    assert_counts_agree(pending, reported)
    assert [STEPS[name].owned for name in reported if name not in TABLES] == written
    assert not stamp.is_current(pending)
