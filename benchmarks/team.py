"""Team memory at size: waking up through each interface, its lists, and fifty writers at once."""

import asyncio
import json
import random
import statistics
import subprocess
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import partial
from http.client import HTTPConnection
from itertools import accumulate
from pathlib import Path

from mcp import Client, StdioServerParameters

from benchmarks.timing import BRAIN, median
from brain_schemas.team import NewAudit, NewPlan, NewThread
from second_brain.storage.home import Home
from second_brain.storage.layout import lay_out
from second_brain.team import audits, briefing, database, plans, threads
from second_brain.team.keywords import stored_keywords

BULLETINS, OPINIONS, CLIENTS, CALLS, WRITES_EACH = 100_000, 10_000, 50, 300, 20
VOCABULARY = [f"word{number}" for number in range(3000)]
ZIPF = list(accumulate(1 / rank for rank in range(1, len(VOCABULARY) + 1)))
LISTS = (
    "bulletins?cursor=0-500",
    "bulletins?search=word0",
    "bulletins?search=word9+word200",
    "bulletins?scope=all",
    "bulletins?thread=thread+7",
    "bulletins?until=2000-01-01",
    "opinions?cursor=0-500",
    "opinions?search=word0&order=scope",
    "audits?search=word0",
    "plans?scope=all",
)
chance = random.Random(0)


def phrase(length: int) -> str:
    return " ".join(chance.choices(VOCABULARY, cum_weights=ZIPF, k=length))


def fill(home: Home, bulletins: int = BULLETINS, opinions: int = OPINIONS) -> list[str]:
    """The hard case: everything is in one scope and recent. Returns the threads' tokens."""
    names = [f"thread {number}" for number in range(CLIENTS)]
    tokens = [threads.join(home, NewThread(name=name, scope="all"))["token"] for name in names]
    with database.writing(home) as db:
        for number in range(bulletins):
            at = db.ago(timedelta(seconds=600 + 5 * (bulletins - number)))
            author = chance.choice(names)
            db.insert("bulletins", thread=author, scope="all", kind="post", text=phrase(20), at=at)
        for _ in range(opinions):
            subject, at = phrase(7), db.ago(timedelta(days=chance.uniform(0, 20)))
            seq = db.insert(
                "opinions",
                subject=subject,
                rationale=phrase(40),
                scope="all",
                tags=[phrase(1)],
                confidence=chance.choice(["high", "medium", "low"]),
                evidence=[phrase(2)],
                author=chance.choice(names),
                version=1,
                created_at=at,
                refreshed_at=at,
                expires_at=db.ahead(timedelta(days=10)),
                expires_in_days=30,
            )
            db.insert("opinion_words", rowid=seq, keywords=stored_keywords(subject))
        for table in ("bulletins", "opinions"):
            db.run(
                f"INSERT INTO {table}_search (rowid, terms) "
                f"SELECT seq, search_terms(text) FROM {table}_text"
            )
    for token in tokens * 2:
        thread, items = threads.authenticate(home, token), [phrase(8) for _ in range(5)]
        audit = {"target": phrase(3), "type": "links", "summary": phrase(30), "findings": items}
        audits.record(home, thread, NewAudit.model_validate(audit))
        plan = {"title": phrase(5), "steps": items, "targeting": "all"}
        plans.upload(home, thread, NewPlan.model_validate(plan))
    return tokens


def request(connection: HTTPConnection, token: str, path: str, body: object = None) -> int:
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    method, content = ("POST", json.dumps(body)) if body else ("GET", None)
    connection.request(method, path, content, headers)
    response = connection.getresponse()
    response.read()
    return response.status


def timed(call: Callable[[], object]) -> float:
    start = time.perf_counter()
    call()
    return time.perf_counter() - start


def report(label: str, seconds: list[float]) -> None:
    p95 = statistics.quantiles(seconds, n=20)[-1]
    print(
        f"{label:<34} median {statistics.median(seconds) * 1000:6.1f} ms  p95 {p95 * 1000:6.1f} ms"
    )


async def over_mcp(home: Home, token: str) -> list[float]:
    command = StdioServerParameters(command=BRAIN, args=["mcp", "--dir", str(home.root)])
    seconds = []
    async with Client(command) as client:
        for _ in range(CALLS):
            start = time.perf_counter()
            assert not (await client.call_tool("team_me", {"token": token})).is_error
            seconds.append(time.perf_counter() - start)
    return seconds


def over_http(port: int, tokens: list[str]) -> None:
    connection = HTTPConnection("127.0.0.1", port)

    def wake() -> None:
        assert request(connection, chance.choice(tokens), "/api/me") == 200

    report("wake-up, HTTP (target: p95 < 20)", [timed(wake) for _ in range(CALLS)])

    def look(path: str) -> None:
        assert request(connection, tokens[0], f"/api/{path}&limit=60") == 200

    for path in LISTS:
        report(path, [timed(partial(look, path)) for _ in range(CALLS // 10)])

    def write(token: str) -> list[int]:
        own = HTTPConnection("127.0.0.1", port)
        statuses = []
        for _ in range(WRITES_EACH // 2):
            opinion = {"subject": phrase(7), "rationale": phrase(40)}
            statuses.append(request(own, token, "/api/opinions", opinion))
            # After its third, a thread's bulletins are refused as chatter, with status 400.
            statuses.append(request(own, token, "/api/bulletins", {"text": phrase(20)}))
        return statuses

    start = time.perf_counter()
    with ThreadPoolExecutor(CLIENTS) as pool:
        seen = Counter(status for statuses in pool.map(write, tokens) for status in statuses)
    rate = seen.total() / (time.perf_counter() - start)
    print(f"{f'{CLIENTS} writers, HTTP':<34} {rate:.0f} requests/s, statuses {dict(seen)}")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        home = Home(Path(folder) / "brain")
        lay_out(home)
        tokens = fill(home)
        print(f"{BULLETINS:,} bulletins and {OPINIONS:,} opinions, all in the caller's scope")
        thread = threads.authenticate(home, tokens[0])
        report(
            "wake-up, library", [timed(lambda: briefing.gather(home, thread)) for _ in range(CALLS)]
        )
        report("wake-up, MCP", asyncio.run(over_mcp(home, tokens[0])))
        seconds = median(BRAIN, "team", "me", "--dir", home.root, "--thread", tokens[0])
        print(f"{'wake-up, whole `brain team me`':<34} median {seconds * 1000:6.1f} ms")
        command = [BRAIN, "serve", "--dir", str(home.root), "--port", "0", "--json"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
            try:
                assert server.stdout
                over_http(json.loads(server.stdout.readline())["port"], tokens)
            finally:
                server.kill()
        with database.reading(home) as db:
            [kept] = db.run(
                "SELECT (SELECT count(*) FROM opinions) + (SELECT count(*) FROM bulletins) AS rows"
            )
        print(f"{'kept after kill -9':<34} {kept['rows'] - BULLETINS - OPINIONS} new rows")


if __name__ == "__main__":
    main()
