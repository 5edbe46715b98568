"""Questions and outcomes as text, and taking answers at a terminal."""

import shutil
import textwrap

from brain_app.cli import replies
from brain_app.cli.display import printable
from brain_app.cli.run_summary import rescues
from second_brain.errors import BrainError
from second_brain.profile import wording
from second_brain.profile.current import snapshot
from second_brain.storage.home import Home
from second_brain.storage.rows import Row
from second_brain.text.amounts import counted


def question_lines(question: Row) -> list[str]:
    lines = [question["text"], *_quoted(question, 2)]
    if question["note"]:
        lines.append(f"  {question['note']}")
    elif question["seen"] and question["seen"] != question["quoted_on"]:
        when = {"missing": "published", "edit": "edited"}.get(question["kind"], "last stated")
        lines.append(f"  {when} {question['seen']}")
    for number, pick in enumerate(question["picks"], 1):
        lines.append(f"  {number}  {pick['value']}  ({pick['note']})")
        lines += _quoted(pick, 5)
    return lines


def outcome_lines(outcome: Row, *, is_undo: bool = False) -> list[str]:
    pages = outcome["pages"]
    form = {(True, True): "Took back “{}”.", (True, False): "Would take back “{}”."}
    form |= {(False, True): "{}.", (False, False): "Would record. {}."}
    lines = [form[is_undo, bool(pages)].format(said) for said in outcome["said"]]
    lines += _effects(outcome, "" if is_undo else "also ")
    if outcome["type"] == "forget" and pages:
        lines.append(
            "  If its text was erased, import it again with `brain run PATH`."
            if is_undo
            else "  The next run or commit erases its text."
        )
    if pages:
        lines += rescues(pages["rescued"])
        lines += [] if pages["are_current"] else ["The pages will show this after `brain run`."]
    return lines


def interview(home: Home, limit: int) -> None:
    """Ask until the questions, or the owner's patience, run out."""
    from second_brain.recall import answering

    _show("Enter skips a question, u takes back your last answer, and q stops.")
    done: set[str] = set()
    given: list[tuple[str, str]] = []
    # One answer can settle other questions, so they are read afresh each time.
    while len(done) < limit and (
        question := next((q for q in snapshot(home)["questions"] if q["id"] not in done), None)
    ):
        _show("", *question_lines(question))
        try:
            verb, values = _reply(question)
            if verb == "quit":
                break
            if verb == "skip":
                done.add(question["id"])
            elif verb == "undo" and given:
                answer, asked = given.pop()
                _show(*outcome_lines(answering.undo(home, answer), is_undo=True))
                done.discard(asked)
            elif verb == "undo":
                _show("Nothing has been answered yet. `brain undo` reaches earlier answers.")
            elif outcome := _answer(home, question["id"], verb, values):
                _show(*outcome_lines(outcome | {"side_effects": []}))
                given.append((outcome["id"], question["id"]))
                # Striking out a pick leaves the question open.
                if not (question["picks"] and verb in ("over", "never-true")):
                    done.add(question["id"])
        except BrainError as error:
            _show(str(error))
        except EOFError:
            break
    left = len(snapshot(home)["questions"])
    waiting = f" `brain review` has {counted(left, 'more question')}." if left else ""
    _show("", f"Saved {counted(len(given), 'answer')}.{waiting} Read {home.pages / 'profile.md'}")


def _reply(question: Row) -> replies.Reply:
    _show(f"  {replies.menu(question)}")
    while True:
        try:
            verb, values = replies.understood(question, input("> "))
        except BrainError as error:
            _show(f"  {error}", f"  {replies.menu(question)}")
            continue
        if verb != "something-else" or values:
            return verb, values
        if values := replies.own_values(question, input("What is it? ")):
            return verb, values


def _answer(home: Home, target: str, verb: str, values: list[str]) -> Row | None:
    """Give an answer. If it would end other facts, ask first."""
    from second_brain.recall import answering

    outcome = answering.answer(home, target, verb, values, dry_run="if_side_effects")
    if outcome["pages"]:
        return outcome
    _show(*_effects(outcome, "also "))
    if input("Go ahead? [Y/n] ").strip().lower() in ("", "y", "yes"):
        return answering.answer(home, target, verb, values)
    _show("Nothing was changed.")
    return None


def _effects(outcome: Row, also: str) -> list[str]:
    return [f"  This {also}{one['text']}" for one in outcome["side_effects"]]


def _quoted(row: Row, indent: int) -> list[str]:
    if not row["quote"]:
        return []
    quote = wording.excerpt(row["quote"], row["value"] or "")
    width, margin = min(shutil.get_terminal_size().columns, 100), " " * indent
    text = f"“{quote}” {row['quoted_on']}"
    return textwrap.wrap(
        text, width, initial_indent=margin, subsequent_indent=margin, break_on_hyphens=False
    )


def _show(*lines: str) -> None:
    print(printable("\n".join(lines)))
