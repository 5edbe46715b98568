"""Passages encoded in a second of one core, beside sentence-transformers with the same model.

Give it the Python of an environment that has sentence-transformers. That runs the model's
published weights, and brain its quantised ones, so the cosine between their vectors is shown too.
"""

import json
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from benchmarks.real_data import unpack
from second_brain.models.encoder import load
from second_brain.search.readable import passages_of
from second_brain.storage.home import Home
from second_brain.vault.reading import read_note

PASSAGES = 600
PEER = """
import json, sys, time, torch
from sentence_transformers import SentenceTransformer
torch.set_num_threads(1)
model = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2", device="cpu")
texts = json.load(sys.stdin)
model.encode(texts[:32])
start = time.process_time()
vectors = model.encode(texts, normalize_embeddings=True)
print(json.dumps([time.process_time() - start, vectors.tolist()]))
"""


def main() -> None:
    with tempfile.TemporaryDirectory() as temporary:
        notes = sorted(unpack("vaults/garden", Path(temporary)).rglob("*.md"))
        every = [text for one in notes for text in passages_of(read_note(one, one.name, "wiki"))]
        if not (encoder := load(Home(Path(temporary)))):
            raise SystemExit("Run `brain model fetch`.")
    texts = random.Random(1).sample(every, PASSAGES)
    encoder.encode(texts[:32], threads=1)
    start = time.process_time()
    ours = encoder.encode(texts, threads=1)
    seconds = time.process_time() - start
    print(f"brain: {PASSAGES / seconds:.0f} passages a second")
    for python in sys.argv[1:]:
        given = json.dumps(texts).encode()
        theirs, vectors = json.loads(subprocess.check_output([python, "-c", PEER], input=given))
        print(f"the peer: {PASSAGES / theirs:.0f}, so {theirs / seconds:.1f}x (target 2x)")
        print(f"mean cosine between the two: {(ours * np.array(vectors)).sum(axis=1).mean():.3f}")


if __name__ == "__main__":
    main()
