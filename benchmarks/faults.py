"""Kill runs, fill the disk, damage derived files and crowd a run with writers.

    python -m benchmarks.faults [--seed N] [--kills N] [--only NAME …]

After each fault nothing acknowledged is lost, no reader sees half a result, and the next run
gives the same tables and Markdown as a clean one.
"""

import os
import random
import sys
import tempfile
import time
from argparse import ArgumentParser
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from tests.pipeline.recovery import commands
from tests.pipeline.recovery.faults import (
    DAMAGES,
    Scene,
    corrupt,
    crowd,
    cut_ledger,
    fill_disk,
    kill,
    kill_between_files,
    write_to_full_disk,
)

from second_brain.errors import BrainError

Trial = Callable[[], None]


def trials(folder: Path, seed: int, kills: int) -> dict[str, list[Trial]]:
    rng = random.Random(seed)
    used, new = Scene(folder), Scene(folder, is_new=True)
    scenes = (used, used, new)
    everything = [name for names in used.derived for name in names]
    return {
        "kill": [partial(kill, scenes[n % 3], rng.random()) for n in range(kills)],
        "kill-between-files": [
            partial(kill_between_files, scenes[n % 3], renames)
            for n, renames in enumerate(rng.sample(range(24), 6))
        ],
        "full-disk": [
            *(partial(fill_disk, used, size) for size in (0, 8, 100, 400, 1200, 2500)),
            partial(fill_disk, used, 400, can_mount=False),
            partial(write_to_full_disk, used),
        ],
        "corrupt": [
            *(partial(corrupt, used, names, rng.choice(DAMAGES), seed) for names in used.derived),
            *(partial(corrupt, used, everything, damage, seed) for damage in DAMAGES),
        ],
        "cut-ledger": [partial(cut_ledger, used, share) for share in (rng.random(), 1.0)],
        "crowd": [partial(crowd, used, 20)],
    }


def _attempt(trial: Trial) -> str | None:
    try:
        trial()
    except (commands.BrokenPromiseError, BrainError) as error:
        return f"{str(getattr(trial, 'args', ())[1:])[-160:]}: {error}"
    return None


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--only", nargs="+", metavar="NAME")
    args = parser.parse_args()
    failed = 0
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(os.cpu_count()) as pool:
        print(f"{'fault':<20}{'trials':>7}{'failed':>7}{'seconds':>8}")
        for name, listed in trials(Path(folder), args.seed, args.kills).items():
            if not args.only or name in args.only:
                start = time.perf_counter()
                failures = list(filter(None, pool.map(_attempt, listed)))
                seconds = time.perf_counter() - start
                print(f"{name:<20}{len(listed):>7}{len(failures):>7}{seconds:>8.0f}", flush=True)
                print(*failures, sep="\n", end="\n" * bool(failures), file=sys.stderr)
                failed += len(failures)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
