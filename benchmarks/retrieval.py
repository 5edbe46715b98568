"""Search quality on two public test sets, with the defaults that users get.

LoCoMo: Maharana et al., CC BY-NC 4.0. SciFact: Wadden et al., CC BY 4.0 and ODC-By.
Ranking was tuned on LoCoMo's first five conversations and on SciFact's train queries.
"""

import json
import re
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Mapping
from math import log2
from pathlib import Path
from statistics import mean
from typing import Any

from benchmarks.real_data import unpack
from second_brain.search.hits import search
from second_brain.search.view import SearchIndex
from second_brain.storage.home import Home
from second_brain.storage.layout import lay_out

TUNED_CONVERSATIONS = 5


def brain_of(notes: Mapping[str, str], folder: Path) -> Home:
    home = Home(folder)
    lay_out(home)
    for name, text in notes.items():
        (home.wiki / f"{name}.md").write_text(text, encoding="utf-8")
    return home


def ranked(search_index: SearchIndex, query: str, limit: int) -> list[str]:
    return [Path(hit["path"]).stem for hit in search(search_index, query, limit=limit)]


def sessions(conversation: Mapping[str, Any]) -> dict[str, str]:
    """One note for each session: its date, then its turns."""
    return {
        name: "\n".join(
            [
                conversation[f"{name}_date_time"],
                "",
                *(f"{t['speaker']}: {t['text']}" for t in turns),
            ]
        )
        for name, turns in conversation.items()
        if re.fullmatch(r"session_\d+", name)
    }


def questions(sample: Mapping[str, Any]) -> Iterator[tuple[str, set[str]]]:
    for asked in sample["qa"]:
        if numbers := re.findall(r"D:?(\d+)", " ".join(asked["evidence"])):
            yield asked["question"], {f"session_{int(number)}" for number in numbers}


def locomo(data: Path, folder: Path) -> list[list[float]]:
    """For each conversation, each question's share of evidence sessions in the top five."""
    recalls = []
    for number, sample in enumerate(json.loads((data / "locomo10.json").read_bytes())):
        home = brain_of(sessions(sample["conversation"]), folder / f"locomo-{number}")
        search_index = SearchIndex(home, watch=True)
        recalls.append(
            [
                len(wanted.intersection(ranked(search_index, question, 5))) / len(wanted)
                for question, wanted in questions(sample)
            ]
        )
    return recalls


def records(path: Path) -> dict[str, Any]:
    return {row["_id"]: row for row in map(json.loads, path.read_bytes().splitlines())}


def abstracts(data: Path) -> dict[str, str]:
    corpus = records(data / "scifact" / "corpus.jsonl")
    return {name: f"# {row['title']}\n\n{row['text']}\n" for name, row in corpus.items()}


def scifact(data: Path, search_index: SearchIndex, split: str) -> list[float]:
    """nDCG@10 for each query of a split."""
    queries = records(data / "scifact" / "queries.jsonl")
    relevant = defaultdict(set)
    for line in (data / "scifact" / "qrels" / f"{split}.tsv").read_text().splitlines()[1:]:
        query, document, _ = line.split("\t")
        relevant[query].add(document)
    gains = [1 / log2(position + 2) for position in range(10)]
    scores = []
    for query, wanted in relevant.items():
        found = ranked(search_index, queries[query]["text"], 10)
        gained = sum(gain for gain, name in zip(gains, found, strict=False) if name in wanted)
        scores.append(gained / sum(gains[: len(wanted)]))
    return scores


def main() -> None:
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        data = unpack("retrieval", folder)
        recalls = locomo(data, folder)
        search_index = SearchIndex(brain_of(abstracts(data), folder / "scifact"), watch=True)
        rows = [
            ("LoCoMo recall@5, all", [x for one in recalls for x in one], "0.90"),
            ("  not tuned on", [x for one in recalls[TUNED_CONVERSATIONS:] for x in one], ""),
            ("SciFact nDCG@10, test", scifact(data, search_index, "test"), "0.70"),
            ("  train (tuned on)", scifact(data, search_index, "train"), ""),
        ]
    print(f"{'':24}{'queries':>8}{'score':>8}{'target':>8}")
    for name, scores, target in rows:
        print(f"{name:24}{len(scores):8}{mean(scores):8.3f}{target:>8}")


if __name__ == "__main__":
    main()
