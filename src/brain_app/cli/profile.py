"""Reading the profile, and having the last word on it."""

import sys
from argparse import ArgumentTypeError, Namespace
from collections import Counter
from datetime import date
from typing import Any

from brain_app.cli.command import Output, arg, command
from brain_app.cli.display import printable, table
from second_brain.profile.current import active_facts, snapshot
from second_brain.storage.home import Home

Row = dict[str, Any]
MOST_PER_SLOT = 8
ID = arg("id", metavar="ID", help="from `brain profile` or `brain review`")


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not a date like 2024-03-31") from None


@command(
    "brain profile --as-of 2022-01-01",
    arg("--as-of", type=_day, metavar="DATE", help="replay what was published up to this day"),
    arg("--all", action="store_true", help="every fact, superseded ones too"),
)
def profile(args: Namespace) -> Output:
    """Print the active facts, with stale and contested ones marked."""
    if args.as_of:
        from second_brain.profile.resolving import resolve_as_of

        facts = resolve_as_of(args.home, args.as_of).resolution.facts
    else:
        facts = snapshot(args.home)["facts"]
    facts = [fact for fact in facts if args.all or fact["status"] == "active"]
    if not facts:
        return Output([], "No facts yet. Import with `brain run PATH`, or use `brain tell`.")
    counts: Counter[str] = Counter()
    shown = []
    for fact in facts:
        counts[fact["slot"]] += 1
        if args.all or counts[fact["slot"]] <= MOST_PER_SLOT:
            shown.append(fact | {"evidence": fact["evidence_count"], "state": _state(fact)})
    text = table(shown, "slot", "value", "last_seen", "evidence", "state", "id", width=48)
    if len(shown) < len(facts):
        text += f"\n… and {len(facts) - len(shown):,} more: brain profile --all"
    return Output(facts, text)


@command("brain why fact_3f9a61c07be24d58", arg("id", metavar="ID", help="any id in the brain"))
def why(args: Namespace) -> Output:
    """Show the quotes behind a fact, or where anything else came from."""
    from second_brain.recall import why as recall

    answer = recall.why(args.home, args.id, include_private=True)
    return Output(answer, recall.describe(answer))


@command(
    "brain review", arg("--limit", type=int, default=5, help="how many questions (default: 5)")
)
def review(args: Namespace) -> Output:
    """Ask the few questions that matter most; at a terminal, take the answers."""
    everything = snapshot(args.home)["questions"]
    questions = everything[: max(args.limit, 0)]
    if not questions:
        return Output([], "Nothing to review.")
    if sys.stdin.isatty() and sys.stdout.isatty() and not args.json:
        return _interview(args.home, args.limit)
    lines = [f"{_wording(question)}\n  {question['id']}" for question in questions]
    more = f"{len(questions)} of {len(everything)}. " if len(everything) > len(questions) else ""
    return Output(
        questions,
        "\n".join(
            [
                *lines,
                "",
                f"{more}Yes: brain confirm ID. No: brain reject ID (--ended if it once was so).",
            ]
        ),
    )


@command(
    'brain tell employer "Birch & Co"',
    arg("slot", metavar="SLOT", help="such as employer, role, location, skill or goal"),
    arg("value", metavar="VALUE", nargs="+"),
    arg("--also", action="store_true", help="beside the current value, not in its place"),
    arg("--ended", action="store_true", help="it was true, and is over"),
)
def tell(args: Namespace) -> Output:
    """Declare a fact. Posts can contest it, but never replace it."""
    from second_brain.profile import decisions

    entry = decisions.tell(
        args.home, args.slot, " ".join(args.value), also=args.also, ended=args.ended
    )
    return _noted(args.home, entry)


@command("brain confirm fact_3f9a61c07be24d58", ID)
def confirm(args: Namespace) -> Output:
    """Accept a candidate, renew a fact, or take the newer side of a contradiction."""
    from second_brain.profile import decisions

    return _noted(args.home, decisions.confirm(args.home, args.id))


@command(
    "brain reject fact_3f9a61c07be24d58",
    ID,
    arg("--ended", action="store_true", help="it was true and is over, so keep its history"),
)
def reject(args: Namespace) -> Output:
    """Say that a fact or candidate was never true, or keep the older side of a contradiction."""
    from second_brain.profile import decisions

    return _noted(args.home, decisions.reject(args.home, args.id, ended=args.ended))


def _noted(home: Home, entry: Row) -> Output:
    if entry["type"] == "forget":
        return Output(entry, f"Forgot {entry['target']}. The next run or commit erases its text.")
    if entry["slot"] == "post":
        return Output(entry, f"Kept {entry['target']}.")
    verbs = {"tell": "Noted", "confirm": "Confirmed", "reject": "Rejected", "dismiss": "Dismissed"}
    verb = "Ended" if entry.get("ended") else verbs[entry["type"]]
    line = f"{verb}: {entry['slot']}, {entry['value']}."
    facts = [fact for fact in active_facts(home) if fact["slot"] == entry["slot"]]
    return Output(entry | {"facts": facts}, line)


def _state(fact: Row) -> str:
    if fact["status"] != "active":
        return f"until {fact['valid_to']}"
    return f"{fact['freshness']}, contested" if fact["is_contested"] else str(fact["freshness"])


def _wording(question: Row) -> str:
    when = "published" if question["kind"] == "missing" else "last seen"
    detail = f"“{question['quote']}”" if question["quote"] else when
    return f"{question['text']}\n  {detail} {question['seen']}"


def _interview(home: Home, limit: int) -> Output:
    from second_brain.profile import decisions

    asked: set[str] = set()
    while len(asked) < limit:  # one answer can settle other questions, so ask afresh each time
        question = next((q for q in snapshot(home)["questions"] if q["id"] not in asked), None)
        if question is None:
            break
        asked.add(question["id"])
        print(printable(f"\n{_wording(question)}"))
        try:
            reply = input("  [y]es, [n]o, Enter to skip, [q]uit: ").strip().lower()[:1]
        except EOFError:
            reply = "q"
        if reply == "q":
            break
        if reply == "y":
            decisions.confirm(home, question["id"])
        elif reply == "n":
            decisions.reject(home, question["id"], ended=question["kind"] == "stale")
    return Output()
