import threading
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, HTTPServer

import dagster as dg
import pytest

from brain_assets.resource import RETRY_TAGS, SCHEDULED_TAG
from brain_pipelines import dagster_home
from brain_pipelines.brains import Brains
from brain_pipelines.definitions import JOB, build_definitions_for_many, defs
from second_brain import publishing
from second_brain.errors import BrainError
from second_brain.storage import files, stamp, warehouse
from second_brain.storage.home import Home
from second_brain.storage.layout import lay_out

pytestmark = pytest.mark.filterwarnings("ignore")
Status = dg.DagsterRunStatus
FEED = b"""<rss version="2.0"><channel><title>Loaves</title><item><title>Rye</title>
<link>https://example.com/rye</link><pubDate>Mon, 01 Jun 2026 08:00:00 GMT</pubDate>
<description>Rye needs a long rest before it is cut.</description></item></channel></rss>"""


class Agency:
    """A folder of brains, and Dagster's view of it."""

    def __init__(self, root, instance):
        self.root, self.instance, self.cursor = root, instance, None
        self.definitions = build_definitions_for_many(Brains(root))
        self.repository = self.definitions.get_repository_def()

    def add(self, name, settings=None):
        home = Home(self.root / name)
        lay_out(home)
        if settings is not None:
            home.settings.write_text(settings)
        return home

    def record(self, tags, status=Status.SUCCESS, **more):
        run = dg.DagsterRun(JOB, tags=tags, status=status, **more)
        return self.instance.add_run(run)

    def schedule(self, time, status=Status.SUCCESS):
        moment = datetime.fromisoformat(time).replace(tzinfo=UTC)
        context = dg.build_schedule_context(self.instance, moment, repository_def=self.repository)
        requests = self.repository.get_schedule_def("daily").evaluate_tick(context).run_requests
        for request in requests:
            self.record(request.tags, status)
        return sorted(request.tags["dagster/partition"] for request in requests)

    def sense(self):
        context = dg.build_sensor_context(
            cursor=self.cursor, repository_def=self.repository, instance_ref=self.instance.get_ref()
        )
        tick = self.repository.get_sensor_def("inbox").evaluate_tick(context)
        self.cursor = tick.cursor
        return sorted(request.tags["dagster/partition"] for request in tick.run_requests)

    def run(self, name, *assets, tags=None):
        self.instance.add_dynamic_partitions("brains", [name])
        return self.repository.get_job(JOB).execute_in_process(
            instance=self.instance,
            partition_key=name,
            asset_selection=list(map(dg.AssetKey, assets)) or None,
            tags=tags,
            raise_on_error=False,
        )


@pytest.fixture
def agency(tmp_path):
    (tmp_path / "brains").mkdir()
    (tmp_path / "dagster").mkdir()
    with dg.DagsterInstance.local_temp(str(tmp_path / "dagster")) as instance:
        yield Agency(tmp_path / "brains", instance)


def causes(result):
    return " ".join(str(event.event_specific_data) for event in result.all_events)


def test_the_variable_gives_every_asset_a_partition_for_each_brain(agency, monkeypatch):
    monkeypatch.setenv("BRAINS_DIR", str(agency.root))
    graph = defs().resolve_asset_graph()
    assert {node.partitions_def.name for node in graph.asset_nodes} == {"brains"}


def test_each_brain_runs_once_for_each_time_in_its_own_schedule(agency):
    agency.add("ada")
    agency.add("bo", '[schedule]\ncron = "30 9 * * *"\ntimezone = "Europe/Oslo"\n')
    assert agency.schedule("2026-06-15 05:00") == ["ada", "bo"]
    assert agency.schedule("2026-06-15 05:59") == []
    assert agency.schedule("2026-06-15 06:00") == ["ada"]
    assert agency.schedule("2026-06-15 07:29") == []
    assert agency.schedule("2026-06-15 07:30") == ["bo"]
    assert agency.schedule("2026-06-19 23:00") == ["ada", "bo"]  # after days switched off
    assert agency.schedule("2026-06-19 23:01") == []


def test_runs_do_not_pile_up_behind_a_slow_one(agency):
    agency.add("ada", '[schedule]\ncron = "* * * * *"\n')
    assert agency.schedule("2026-06-15 05:00", Status.STARTED) == ["ada"]
    assert agency.schedule("2026-06-15 05:01") == []


def test_brains_come_and_go_without_a_reload(agency):
    ada = agency.add("ada")
    agency.schedule("2026-06-15 07:00")
    agency.add("Zoë & Co")
    files.remove_tree(ada.root)
    assert agency.schedule("2026-06-15 07:01") == ["Zoë & Co"]
    assert agency.instance.get_dynamic_partitions("brains") == ["Zoë & Co"]
    assert "no brain called" in causes(agency.run("ada", "imports"))
    assert not ada.root.exists()


def test_broken_settings_stop_no_other_brain_and_fail_where_they_can_be_seen(agency):
    broken = {
        "cron": '[schedule]\ncron = "daily"\n',
        "never": '[schedule]\ncron = "0 0 31 4 *"\n',
        "newer": "format = 99\n",
        "toml": "[schedule\n",
        "zone": '[schedule]\ntimezone = "Oslo"\n',
    }
    for name, settings in broken.items():
        agency.add(name, settings)
    agency.add("well")
    assert agency.schedule("2026-06-15 06:00") == sorted([*broken, "well"])
    assert "not valid TOML" in causes(agency.run("toml", "imports"))
    assert agency.run("well", "imports").success


def test_only_brains_are_listed_and_each_only_once(agency):
    for name in ("bo", ".old", "wait...", "two\nlines"):
        agency.add(name)
    (agency.root / "alias").symlink_to("bo")
    (agency.root / "loop").symlink_to("loop")
    (agency.root / "invoices").mkdir()
    (agency.root / "notes.txt").touch()
    homes, left_out = Brains(agency.root).listing()
    assert list(homes) == ["bo"]
    assert len(left_out) == 3
    for name in ("alias", "../brains/bo", "bo/", None):
        with pytest.raises(BrainError):
            Brains(agency.root).home(name)


def test_the_sensor_watches_each_inbox(agency):
    ada, bo = agency.add("ada"), agency.add("bo")
    assert [agency.sense() for _ in range(3)] == [[], ["ada", "bo"], []]
    (bo.inbox / "export.zip").write_text("a")
    assert agency.sense() == []
    (bo.inbox / "export.zip").write_text("ab")
    assert [agency.sense() for _ in range(3)] == [[], ["bo"], []]
    ada.settings.write_text("# mended\n")
    assert [agency.sense() for _ in range(2)] == [[], ["ada"]]


def test_broken_settings_do_not_stop_the_sensor_for_the_others(agency, monkeypatch):
    monkeypatch.delenv("BRAIN_ENCODER")  # which would spare it from reading them
    agency.add("broken", "[schedule\n")
    agency.add("well")
    assert [agency.sense() for _ in range(3)] == [[], ["broken", "well"], []]


def test_the_sensor_waits_for_a_run_and_adds_one_only_if_that_missed_the_change(agency):
    ada = agency.add("ada")
    agency.add("bo")
    runs = [agency.record({"dagster/partition": name}, Status.STARTED) for name in ("ada", "bo")]
    assert [agency.sense() for _ in range(2)] == [[], []]
    stamp.save(ada, stamp.inputs(ada))
    for run in runs:
        agency.instance.delete_run(run.run_id)
    assert [agency.sense() for _ in range(2)] == [[], ["bo"]]


def test_a_scheduled_run_polls_its_own_feeds_and_builds_only_its_own_brain(agency):
    class Feed(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.end_headers()
            self.wfile.write(FEED)

    with HTTPServer(("127.0.0.1", 0), Feed) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        settings = f'[feeds]\nurls = ["http://127.0.0.1:{server.server_port}/"]\n'
        ada, bo = agency.add("ada", settings), agency.add("bo", settings)
        assert agency.run("bo", "imports").success
        before = files.signature(bo.root)
        assert agency.run("ada", tags={SCHEDULED_TAG: "now"}).success
        server.shutdown()
    assert warehouse.rows(ada, "SELECT title FROM documents") == [{"title": "Rye"}]
    assert stamp.is_current(ada)
    assert files.signature(bo.root) == before
    assert not list(bo.inbox.iterdir())


def test_a_run_that_dagster_gave_up_on_publishes_nothing(agency, monkeypatch):
    ada, sound = agency.add("ada"), publishing.bring_in

    def be_given_up_on(*given):
        agency.instance.report_run_failed(agency.instance.get_runs()[0])
        return sound(*given)

    monkeypatch.setattr(publishing, "bring_in", be_given_up_on)
    assert "stops without publishing" in causes(agency.run("ada", "imports"))
    assert not ada.warehouse.exists()


def test_a_failed_run_is_redone_whole_and_never_resumed(agency, monkeypatch):
    from dagster._core.definitions.job_base import InMemoryJob
    from dagster._core.execution.api import create_execution_plan, execute_run

    from second_brain.ingest import tables

    ada = agency.add("ada")
    with monkeypatch.context() as patch:
        patch.setattr(tables, "declarations", None)
        failed = agency.instance.get_run_by_id(agency.run("ada", "imports", "declarations").run_id)
    assert RETRY_TAGS.items() <= failed.tags.items()

    def retry(*steps):
        job = agency.repository.get_job(JOB)
        run = agency.instance.create_run_for_job(
            job,
            create_execution_plan(job, step_keys_to_execute=steps or None),
            tags={"dagster/partition": "ada"},
            root_run_id=failed.run_id,
            parent_run_id=failed.run_id,
        )
        return execute_run(InMemoryJob(job), run, agency.instance)

    assert "Cannot perform reexecution" in causes(retry("brain.declarations", "brain.publish"))
    assert not ada.warehouse.exists()
    assert retry().success


def test_the_ui_keeps_its_history_beside_the_brains_and_makes_no_default_brain(agency, monkeypatch):
    monkeypatch.setenv("BRAINS_DIR", str(agency.root))
    assert dagster_home.environment(Home.locate())["DAGSTER_HOME"] == str(agency.root / ".dagster")
    assert not Home.locate().root.exists()
    ada = agency.add("ada")
    assert dagster_home.environment(ada)["BRAINS_DIR"] == ""
    for folder, cause in ((ada.root, "one brain"), (agency.root / "typo", "not a folder")):
        monkeypatch.setenv("BRAINS_DIR", str(folder))
        with pytest.raises(BrainError, match=cause):
            dagster_home.environment(Home.locate())
