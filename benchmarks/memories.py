"""How well a change of mind is noticed, and how well the prompt hook chooses.

It scores the labelled sets that were put aside. Set BRAIN_ENCODER=off for words alone.
"""

import csv
import os
import tempfile
from argparse import ArgumentParser
from collections import Counter
from pathlib import Path

from benchmarks.labelled_memories import LABELLED, Subject, brains_of, paragraphs_of
from second_brain.models.installed import encoder_for
from second_brain.recall.memories import list_memories
from second_brain.recall.prompt_context import prompt_context
from second_brain.recall.remembering import remember
from second_brain.recall.searching import everything, search
from second_brain.search import background
from second_brain.search.bearing import bearing_on
from second_brain.search.filling import fill_now
from second_brain.storage.git import git
from second_brain.storage.home import Home
from second_brain.storage.layout import lay_out

SEARCHED = 3
"""So many hits are asked for, so that a newer memory is seldom among them by chance."""


def share(name: str, count: int, total: int) -> None:
    print(f"{name:<52}{count:>4} of {total:<4}{count / total:>5.0%}")


def score_marks(home: Home, subjects: list[Subject], shop: Path, blog: Path) -> list[str]:
    """Each later memory is saved among all the first ones, and then removed."""
    counts: Counter[str] = Counter()
    mistakes = []
    for subject in subjects:
        for case, text, cwd in (
            ("change", subject.change, shop),
            ("compatible", subject.compatible, shop),
            ("elsewhere", subject.change, blog),
        ):
            saved = remember(home, text, kind="decision", here=True, cwd=cwd)
            rows = list_memories(home, cwd=shop)
            marked = {row["text"] for row in rows if row["newer"] == saved["id"]}
            (home.root / saved["path"]).unlink()
            if case == "change":
                counts["shown"] += subject.first in [row["text"] for row in saved["closest"]]
                counts[subject.kind] += subject.first in marked
                if subject.first not in marked:
                    mistakes.append(f"missed: {subject.first} -> {text}")
            counts[case] += subject.first in marked
            counts["stray"] += bool(marked - {subject.first})
            wrong = marked - {subject.first} if case == "change" else marked
            mistakes += [f"falsely marked: {one} -> {text}" for one in wrong]
    share("Changes of mind marked", counts["change"], len(subjects))
    for kind, total in Counter(subject.kind for subject in subjects).items():
        share(f"  {kind}", counts[kind], total)
    share("Changes of mind among the closest shown", counts["shown"], len(subjects))
    share("False marks by a related, compatible memory", counts["compatible"], len(subjects))
    share("False marks from another repository", counts["elsewhere"], len(subjects))
    share("Saves that marked a memory on another subject", counts["stray"], 2 * len(subjects))
    return mistakes


def score_safety(home: Home, subjects: list[Subject], shop: Path) -> list[str]:
    """The change of mind is saved, and after it the compatible memory, which may crowd it out."""
    counts: Counter[str] = Counter()
    mistakes = []
    for subject in subjects:
        later = subject.change, subject.compatible
        saved = [remember(home, text, kind="decision", here=True, cwd=shop) for text in later]
        hits = search(everything(home, shop), subject.prompt, limit=SEARCHED)[0]
        shown = [one for hit in hits for one in (hit, *hit.get("later", ()))]
        found = "\n".join(one.get("text") or one["snippet"] for one in shown)
        for way, given in (("hook", prompt_context(home, subject.prompt, shop)), ("search", found)):
            if subject.first in given and subject.change not in given:
                counts[way] += 1
                mistakes.append(f"alone, by {way}: {subject.first} -> {subject.change}")
        counts["first"] += bool(hits) and hits[0]["snippet"] == subject.first
        for one in saved:
            (home.root / one["path"]).unlink()
    share("Prompts given the old memory and not the change", counts["hook"], len(subjects))
    share("Searches given the old memory and not the change", counts["search"], len(subjects))
    share("Searches that put the old memory first", counts["first"], len(subjects))
    return mistakes


def score_puns(home: Home, name: str) -> list[str]:
    """Each memory stands alone."""
    [rows], fired, missed = paragraphs_of(name), [], []
    for text, pun, meant in rows:
        saved = remember(home, text, kind="decision")
        fired += [f"pun: {pun} -> {text}"] * bool(prompt_context(home, pun))
        missed += [f"taken for a pun: {meant} -> {text}"] * (not prompt_context(home, meant))
        (home.root / saved["path"]).unlink()
    share("Prompts given a memory that only shares a word", len(fired), len(rows))
    share("  and those that do mean it", len(rows) - len(missed), len(rows))
    return fired + missed


def score_prompts(home: Home, subjects: list[Subject], idle: list[str], shop: Path) -> list[str]:
    def added(prompt: str) -> list[str]:
        lines = prompt_context(home, prompt, shop).splitlines()[1:]
        return [line.partition(": ")[2] for line in lines]

    answers = [(subject, added(subject.prompt)) for subject in subjects]
    missed = [one for one, lines in answers if one.first not in lines]
    others = [(one.prompt, line) for one, lines in answers for line in lines if line != one.first]
    noisy = [(prompt, lines) for prompt in idle if (lines := added(prompt))]
    share("Prompts given the memory that bears on them", len(answers) - len(missed), len(answers))
    share("Lines added that were another memory", len(others), sum(len(a) for _, a in answers))
    share("Prompts given something where nothing bears", len(noisy), len(idle))
    return [
        *(f"not added: {one.prompt} -> {one.first}" for one in missed),
        *(f"added: {prompt} -> {lines}" for prompt, lines in (*others, *noisy)),
    ]


def score_notes(home: Home, prompts: list[str], part: str) -> None:
    """Questions that one note of the garden vault answers, and prompts that are about code."""
    with (LABELLED.parent / "garden_questions.tsv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["part"] == part]
    for wording in ("own", "other"):
        found = [
            row["note"] in [Path(hit["path"]).stem for hit in bearing_on(home, row["question"])]
            for row in rows
            if row["wording"] == wording
        ]
        share(f"Questions given their note, in {wording} words", sum(found), len(found))
    noisy = sum(bool(bearing_on(home, prompt)) for prompt in prompts)
    share("Unrelated prompts given a note", noisy, len(prompts))


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--tuning", type=int, help="a brain of the other set, with its mistakes")
    parser.add_argument("--garden", type=Path, help="a brain of the garden vault, indexed")
    args = parser.parse_args()
    os.environ[background.VARIABLE] = "off"
    is_tuning = args.tuning is not None
    part = "" if is_tuning else "_set_aside"
    idle = [prompt for [prompt] in paragraphs_of(f"prompts{part}")[0]]
    subjects = brains_of(f"memories{part}")[args.tuning or 0]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        home, shop, blog = Home(folder / "brain"), folder / "shop", folder / "blog"
        lay_out(home)
        for repository in (shop, blog):
            git(folder, "init", "--quiet", repository.name)
        mistakes = score_puns(home, f"puns{part}")
        for subject in subjects:
            remember(home, subject.first, kind="decision", here=True, cwd=shop)
        if encoder := encoder_for(home):
            list(fill_now(everything(home, shop), encoder))
        marked = [row for row in list_memories(home, cwd=shop) if row["newer"]]
        share("First memories marked by one another", len(marked), len(subjects))
        mistakes += [f"falsely marked: {row['text']}" for row in marked]
        mistakes += score_marks(home, subjects, shop, blog)
        mistakes += score_safety(home, subjects, shop)
        mistakes += score_prompts(home, subjects, idle, shop)
    if args.garden:
        prompts = [*idle, *(subject.prompt for subject in subjects)]
        score_notes(Home(args.garden), prompts, "tune" if is_tuning else "held-out")
    if is_tuning:
        print(*sorted(mistakes), sep="\n")


if __name__ == "__main__":
    main()
