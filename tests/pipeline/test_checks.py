"""Every check can fail, and nothing that Dagster keeps is private."""

import dagster as dg
import polars as pl
import pytest

from brain_assets.steps import Check, TableStep, all_steps
from brain_pipelines.definitions import JOB, build_definitions
from second_brain.storage import warehouse

NEWS = "---\ntitle: News\ndate: 2019-06-10\n---\nI have joined Larchwood Robotics."
SHARES = (
    "Date,ShareLink,ShareCommentary,SharedUrl,MediaUrl,Visibility\n"
    "2019-03-02 08:00:00,https://www.linkedin.com/feed/update/urn:li:share:1,Rye.,,,MEMBER_NETWORK\n"
    "zebrafinch,https://www.linkedin.com/feed/update/urn:li:share:2,Oats.,,,MEMBER_NETWORK\n"
)
CHECKS = {name: step for name, step in all_steps().items() if isinstance(step, Check)}
SPOILERS = {
    "each_has_evidence": ("citations", lambda rows: rows.head(0)),
    "quotes_are_verbatim": ("evidence", lambda rows: rows.with_columns(quote=pl.lit("Made up."))),
    "references_resolve": ("documents", lambda rows: rows.with_columns(import_id=pl.lit("imp_0"))),
}


def failures(home):
    (home.inbox / "news.md").write_text(NEWS)
    with dg.DagsterInstance.ephemeral() as instance:
        job = build_definitions(home).resolve_job_def(JOB)
        result = job.execute_in_process(instance=instance, raise_on_error=False)
        events = instance.all_logs(result.run_id, dg.DagsterEventType.ASSET_CHECK_EVALUATION)
    checks = [event.dagster_event.event_specific_data for event in events]
    return result, {check.check_name: check for check in checks if not check.passed}


def rows_of(check):
    return [record.data for record in check.metadata["rows"].records]


def kept_by_dagster(home):
    paths = [path for path in (home.cache / "dagster").rglob("*") if path.is_file()]
    return b"".join(path.read_bytes() for path in paths).lower()


def test_each_warning_names_its_rows_and_stops_nothing(home, brain, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("BRAIN_NOW", "2018-01-01")
        brain("tell", "employer", "Crumb")
    (home.inbox / "Shares.csv").write_text(SHARES)
    (home.inbox / "broken.zip").write_text("PK?")
    result, failed = failures(home)
    assert result.success
    assert failed.keys() == {name for name, check in CHECKS.items() if not check.is_blocking}
    assert {check.severity for check in failed.values()} == {dg.AssetCheckSeverity.WARN}
    [row] = rows_of(failed["every_row_was_read"])
    assert (row["file"], row["line"]) == ("Shares.csv", 3)
    assert "date" in row["reason"] and "zebrafinch" not in row["reason"]
    [row] = rows_of(failed["every_file_was_read"])
    named = warehouse.rows(home, "SELECT name FROM imports WHERE id = ?", [row["file"]])
    assert named == [{"name": "broken.zip"}]


@pytest.mark.parametrize("name", [name for name, check in CHECKS.items() if check.is_blocking])
def test_each_blocking_check_stops_the_publication(home, alter, name):
    alter(*SPOILERS[name])
    result, failed = failures(home)
    assert list(failed) == [name]
    assert rows_of(failed[name])
    assert not (result.success or result.get_asset_materialization_events())
    assert not home.warehouse.exists()


def test_a_table_that_breaks_its_schema_stops_the_publication(home, alter):
    alter("imports", lambda rows: rows.with_columns(pl.col("rows_read") + 1))
    result, failed = failures(home)
    assert rows_of(failed["matches_schema"])[0]["check"] == "rows_add_up"
    assert not (result.success or home.warehouse.exists())


@pytest.mark.parametrize("step", [s for s in all_steps().values() if isinstance(s, TableStep)])
def test_no_table_is_cast_to_fit_its_schema(sample_brain, step):
    sound = step.table.conform(warehouse.frame(sample_brain, f'FROM "{step.name}"'))
    assert step.table.failures(sound).is_empty()
    first = sound.columns[0]
    for wrong in (sound.with_columns(pl.col(first).cast(pl.Binary)), sound.drop(first)):
        assert step.table.failures(step.table.conform(wrong)).height


def test_history_has_previews_but_nothing_private_or_withdrawn(brain, home, save):
    post = save("blog/2019-06-10-news.md", NEWS)
    save("blog/2019-06-11-rye.md", "Rye needs a long rest.")
    save("blog/zebrafinch.md", "---\ntitle: Zebrafinch\ndraft: true\n---\nZebrafinch plans.")
    save("blog/zebrafinch-2.md", "---\ntitle: [Zebrafinch\n---\nZebrafinch plans.")
    (home.inbox / "zebrafinch.zip").write_text("PK?")
    (home.drafts / "zebrafinch.md").write_text("Zebrafinch again.")
    brain("run", post.parent)
    kept = kept_by_dagster(home)
    assert b"larchwood" in kept and b"the paths given: " in kept
    assert b"zebrafinch" not in kept

    post.write_text(NEWS.replace("title:", "draft: true\ntitle:"))
    (home.pages / "voice.md").write_text("My own remark.")
    brain("run", post.parent)
    kept = kept_by_dagster(home)
    assert b"larchwood" not in kept and b"a long rest" in kept
    assert b"voice.md was edited" in kept
