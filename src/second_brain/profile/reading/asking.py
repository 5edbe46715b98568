"""Having the reader read, as a step of a run. No fault of the reader's stops the run."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from itertools import chain
from typing import cast

import polars as pl

from brain_schemas.ledger import Entry, Observation, Reading
from second_brain.models.reader import PromptError, Reader, ReaderError, configured
from second_brain.profile.reading import checking, pending, prompt, shortlist
from second_brain.profile.reading.plans import ReadingPlan
from second_brain.profile.reading.shortlist import Batch
from second_brain.storage import ledger
from second_brain.storage.home import Home

Answered = list[Observation | Reading]
MOST_FAILURES, SMALLEST_PROMPT = 3, 2_000
"""Prompts in a row that may go unanswered, and how far one is halved to get an answer."""
NONSENSE = (
    "The reader's answer was not what was asked for, and was left out. "
    "Check it with `brain reader test`, or choose a larger model."
)


@dataclass
class ReadingReport:
    reader: str = ""
    passages: int = 0
    tokens: int = 0
    """Sent, by estimate."""
    observations: int = 0
    refused: int = 0
    refusals: list[str] = field(default_factory=list)
    """The claims that the check turned down, each with its reason."""
    warnings: list[str] = field(default_factory=list)


def read(
    home: Home,
    documents: pl.DataFrame,
    entries: list[Entry],
    budget: int,
    *,
    is_asked: bool = False,
    on_progress: Callable[[str], None] = lambda line: None,
) -> tuple[Answered, ReadingReport]:
    """Entries for the ledger: what a failed run had paid for, and what is read now.

    If the owner asked, that is the next best passages. Otherwise it is only those that are due.
    """
    plan, report = ReadingPlan(home, documents, entries), ReadingReport()
    answered = _left_over(home, plan, entries)
    plan.readings += [one for one in answered if isinstance(one, Reading)]
    pending.save(home, answered)
    pending.note_backlog(home, is_clear=False)
    try:
        if not budget or documents.is_empty():
            pending.note_backlog(home, is_clear=not is_asked)
        elif reader := configured():
            report.reader = reader.name
            batches = plan.next_best(budget) if is_asked else plan.due(budget)
            newest = cast(datetime, documents["published_at"].max())
            for new in _answers(reader, batches, budget, newest, report, on_progress):
                answered += [ledger.identified(home, one) for one in new]
                plan.readings += [one for one in new if isinstance(one, Reading)]
                pending.save(home, answered)
            pending.note_backlog(home, is_clear=not (batches and plan.due(budget)))
    except ReaderError as error:
        report.warnings.append(str(error))
    report.warnings = list(dict.fromkeys(report.warnings))
    return answered, report


def _left_over(home: Home, plan: ReadingPlan, entries: list[Entry]) -> Answered:
    """Answers that never reached the ledger, about passages that are still published."""
    written = {entry.id for entry in entries}
    waiting = [one for one in pending.load(home) if one.id not in written]
    kept = {r.passage_id for r in waiting if isinstance(r, Reading) and plan.posts.covered_by(r)}
    return [one for one in waiting if one.passage_id in kept]


def _answers(
    reader: Reader,
    batches: list[Batch],
    budget: int,
    newest_post: datetime,
    report: ReadingReport,
    on_progress: Callable[[str], None],
) -> Iterator[Answered]:
    waiting = list(chain.from_iterable(batches))
    total, size, failures, problem = len(waiting), shortlist.PROMPT, 0, ""
    while failures < MOST_FAILURES and (
        batches := shortlist.batches(waiting, budget - report.tokens, size)
    ):
        batch, done = batches[0], total - len(waiting)
        question = prompt.prompt(batch)
        report.tokens += prompt.tokens(question)
        on_progress(
            f"{reader.name} is reading passages {done + 1:,} to {done + len(batch):,} "
            f"of {total:,} (about {report.tokens:,} tokens sent)"
        )
        try:
            checked = checking.check(reader.ask(question), batch, reader.name, newest_post)
            report.refused += len(checked.refusals)
            report.refusals += checked.refusals
            if not checked.entries:
                raise PromptError(NONSENSE)
        except PromptError as error:
            # A model with a small context refuses a long prompt, or sees only a part of it.
            failures, problem, sent = failures + 1, str(error), prompt.tokens(question)
            size = max(SMALLEST_PROMPT, sent // 2)
            if sent <= SMALLEST_PROMPT:
                report.warnings.append(problem)
                waiting = waiting[len(batch) :]
            continue
        failures, waiting = 0, waiting[len(batch) :]
        report.passages += sum(isinstance(one, Reading) for one in checked.entries)
        report.observations += sum(isinstance(one, Observation) for one in checked.entries)
        yield checked.entries
    if failures:
        report.warnings.append(problem)
