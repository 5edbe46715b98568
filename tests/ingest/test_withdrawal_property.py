"""Random edits, renames, drafts, forgets, wrong clocks and syncs on two machines.

Each sentence has a word of its own. Once a machine has seen a word withdrawn, or has merged from
one that has, no commit of its may hold that word.
"""

import os
import random
import re
import shutil
import subprocess
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from itertools import count

import pytest

from second_brain.ingest.forgetting import forget
from second_brain.storage.home import Home

WORD = re.compile(r"zq[a-j]+x")
HIDING = ("header", "header without dates", "drafts folder", "underscore")


@dataclass(frozen=True)
class Post:
    slug: str
    title: str
    day: int
    words: tuple[str, ...]
    hidden_by: str | None = None

    def write(self, blog, rng):
        name, header = f"_posts/{self.slug}.md", f"date: 2024-01-{self.day:02}\nlastmod: 2024-02-01"
        if self.hidden_by == "header":
            header += "\ndraft: true"
        elif self.hidden_by == "header without dates":
            header = "draft: true"
        elif self.hidden_by == "drafts folder":
            name, header = f"_drafts/{self.slug}.md", "layout: post"
        elif self.hidden_by == "underscore":
            name = f"_posts/_{self.slug}.md"
        body = " ".join(f"I have joined {word.title()} Labs." for word in self.words)
        path = blog / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"---\ntitle: {self.title}\n{header}\n---\n{body}\n")
        os.utime(path, (at := rng.uniform(1e9, 2.2e9), at))


@dataclass
class Machine:
    home: Home
    banned: set[str] = field(default_factory=set)
    seen: set[str] = field(default_factory=set)


def git(folder, *words):
    done = subprocess.run(["git", "-C", folder, *words], capture_output=True, text=True)
    return done.stdout.lower()


class World:
    """The author edits on the first machine. The second imports checkouts of any age."""

    def __init__(self, seed, folder, brain, importer, monkeypatch):
        self.rng, self.folder, self.brain = random.Random(seed), folder, brain
        self.importer, self.monkeypatch = importer, monkeypatch
        self.numbers, self.posts, self.snapshots = count(10), [], []
        self.forgotten, self.remote_banned, self.pulled = set(), set(), 0
        self.remote = folder / "remote.git"
        git(folder, "init", "--bare", "--initial-branch=main", str(self.remote))
        self.first, self.second = (Machine(Home(folder / name)) for name in ("one", "two"))
        brain("init", "--dir", self.first.home.root)
        git(self.first.home.root, "remote", "add", "origin", str(self.remote))
        self.sync(self.first)
        git(folder, "clone", str(self.remote), "two")
        for _ in range(3):
            self.write()

    def word(self):
        return "zq" + "".join("abcdefghij"[int(d)] for d in str(next(self.numbers))) + "x"

    def write(self):
        words = tuple(self.word() for _ in range(4))
        hidden = self.rng.choice([None, None, None, *HIDING[:1], HIDING[2]])
        number = len(self.posts)
        self.posts.append(Post(f"post{number}", self.word(), number + 1, words, hidden))

    def edit(self):
        at = self.rng.randrange(len(self.posts))
        post = self.posts[at]
        self.posts[at] = self.rng.choice(
            [
                replace(post, words=(*post.words[1:], self.word())),
                replace(post, slug=f"{post.slug}r"),
                replace(post, day=self.rng.randint(1, 28)),
                replace(post, hidden_by=self.rng.choice(HIDING)),
            ]
        )

    def skew(self):
        moment = datetime(2026, 6, 15) + timedelta(hours=self.rng.randint(-9000, 9000))
        self.monkeypatch.setenv("BRAIN_NOW", moment.isoformat())

    def checkout(self, name, posts):
        shutil.rmtree(self.folder / name, ignore_errors=True)
        for post in posts:
            post.write(self.folder / name, self.rng)
        return self.folder / name

    def import_first(self):
        self.importer(self.checkout("blog", self.posts), self.first.home)
        self.snapshots.append(list(self.posts))
        self.first.seen |= words_of(self.posts)
        self.first.banned |= self.first.seen - words_of(p for p in self.posts if not p.hidden_by)

    def import_second(self):
        """Its own checkout moves forward, or it imports an old one from elsewhere."""
        if not self.snapshots:
            return
        if self.rng.random() < 0.5:
            self.pulled = self.rng.randrange(self.pulled, len(self.snapshots))
            name, posts = "checkout", self.snapshots[self.pulled]
        else:
            name, posts = f"old{next(self.numbers)}", self.rng.choice(self.snapshots)
        self.importer(self.checkout(name, posts), self.second.home)

    def forget(self):
        machine = self.rng.choice([self.first, self.second])
        if documents := self.importer(None, machine.home):
            document = self.rng.choice(documents)
            forget(machine.home, document["id"])
            self.importer(None, machine.home)
            self.forgotten.add(document["title"])
            machine.banned |= set(WORD.findall(f"{document['title']} {document['text']}".lower()))

    def sync(self, machine=None):
        machine = machine or self.rng.choice([self.first, self.second])
        done = self.brain("commit", "--dir", machine.home.root)
        assert done.status == 0, done.err
        self.remote_banned |= machine.banned
        machine.banned |= self.remote_banned
        for repository in (machine.home.root, self.remote):
            found = git(repository, "grep", "-i", "-E", "-o", WORD.pattern, "main")
            leaks = [line for line in found.splitlines() if line.split(":")[-1] in machine.banned]
            assert leaks == []

    def play(self, steps):
        moves = [self.edit] * 4 + [self.import_first, self.import_second, self.sync] * 3
        for _ in range(steps):
            self.rng.choice([*moves, self.write, self.skew, self.skew, self.forget])()
        self.import_first()
        for machine in (self.second, self.first, self.second):
            self.sync(machine)
        wanted = [p for p in self.posts if not p.hidden_by and p.title not in self.forgotten]
        for machine in (self.first, self.second):
            kept = [row for row in self.importer(None, machine.home) if not row["is_private"]]
            text = " ".join(f"{row['title']} {row['text']}" for row in kept).lower()
            assert (set(WORD.findall(text)), len(kept)) == (words_of(wanted), len(wanted))


def words_of(posts):
    return {word for post in posts for word in (post.title, *post.words)}


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", 8))))
def test_no_withdrawn_word_is_in_the_next_commit(seed, tmp_path, brain, load, monkeypatch):
    def importer(path, home):
        return load(*filter(None, [path]), into=home).documents

    World(seed, tmp_path, brain, importer, monkeypatch).play(40)


def test_nor_in_any_page_or_ledger_entry(tmp_path, brain, monkeypatch):
    def importer(path, home):
        assert brain("run", *filter(None, [path]), "--dir", home.root).status == 0
        return brain("sql", "FROM documents", "--json", "--dir", home.root).json

    World(100, tmp_path, brain, importer, monkeypatch).play(30)
