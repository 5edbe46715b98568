"""Sentences as unit vectors, whose dot product says how close they are in meaning."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from second_brain.errors import BrainError
from second_brain.models import installed
from second_brain.models.tokenizing import PieceTokenizer
from second_brain.storage import files
from second_brain.storage.cache import fingerprint
from second_brain.storage.home import Home
from second_brain.storage.ids import make_id

Vectors = NDArray[np.float32]
MOST_TOKENS = 256
MOST_CHARACTERS = 8 * MOST_TOKENS
FEW = 4
KEPT_PIECES = 32

T = TypeVar("T")


class Encoding(NamedTuple):
    """What the encoder makes of one text."""

    vector: Vectors
    pieces: list[str]
    """Its words, of which the rarer ones are cut up."""
    piece_vectors: Vectors

    @property
    def signs(self) -> bytes:
        """The pieces that the text's own vector tells least about, at a bit for each dimension."""
        vectors = self.piece_vectors
        distances = np.linalg.norm(vectors - vectors.mean(axis=0), axis=1)
        return np.packbits(vectors[np.argsort(-distances)[:KEPT_PIECES]] > 0, axis=1).tobytes()


class Encoder:
    """Safe to share between threads."""

    def __init__(self, name: str, weights: Path, tokenizer: Path) -> None:
        self.id = make_id("enc", name, weights.stat().st_size)
        """Vectors are only comparable within one id."""
        self._tokenizer = PieceTokenizer(tokenizer)
        self._session = _session(weights)
        self._inputs = {one.name for one in self._session.get_inputs()}
        self.dimensions = int(self._session.get_outputs()[0].shape[-1])

    def encode(self, texts: Sequence[str], threads: int | None = None) -> Vectors:
        """One row for each text. Only a text's first `MOST_TOKENS` word pieces count."""
        rows = each(lambda text: self.encoding(text).vector, texts, threads)
        return np.array(rows, np.float32).reshape(len(texts), self.dimensions)

    def encoding(self, text: str) -> Encoding:
        # A quantised model scales by the whole batch, so a batch would make a text's vector depend
        # on its neighbours. One at a time also wastes nothing on padding.
        clean = text[:MOST_CHARACTERS].encode(errors="replace").decode()
        numbers, pieces = self._tokenizer.cut(clean, MOST_TOKENS)
        ids = np.array([numbers], np.int64)
        given = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        tokens = self._session.run(None, {name: given[name] for name in self._inputs})[0][0]
        mean: Vectors = tokens.mean(axis=0)
        inner = slice(1, -1) if len(pieces) > 2 else slice(None)  # the ends are only markers
        return Encoding(mean / np.linalg.norm(mean), pieces[inner], tokens[inner])


def each(work: Callable[[str], T], texts: Sequence[str], threads: int | None) -> list[T]:
    """In order, on every core unless told otherwise."""
    if len(texts) < FEW or threads == 1:
        return list(map(work, texts))
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(threads or os.cpu_count()) as pool:
        return list(pool.map(work, texts))


def _session(weights: Path) -> Any:
    """Optimising the graph takes most of a cold start, so the result is kept for the machine."""
    name = make_id("graph", weights, *fingerprint(weights), onnxruntime.__version__)
    kept = installed.models_folder() / "optimised" / f"{name}.ort"
    levels = onnxruntime.GraphOptimizationLevel
    try:
        if not kept.exists():
            with files.replacing(kept) as temporary:
                _open(weights, levels.ORT_ENABLE_EXTENDED, temporary)
        return _open(kept, levels.ORT_DISABLE_ALL)
    except Exception:  # a disk that cannot be written, or a damaged file
        with suppress(OSError):
            kept.unlink()
        return _open(weights, levels.ORT_ENABLE_EXTENDED)


def _open(graph: Path, level: object, save_as: Path | None = None) -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # whole texts are shared out instead
    options.log_severity_level = 4
    options.graph_optimization_level = level
    if save_as:
        options.optimized_model_filepath = str(save_as)
        options.add_session_config_entry("session.save_model_format", "ORT")
    elif graph.suffix == ".ort":  # the weights are used where they lie, and not copied twice
        options.add_session_config_entry("session.use_memory_mapped_ort_model", "1")
        options.add_session_config_entry("session.use_ort_model_bytes_for_initializers", "1")
    return onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])


def load(home: Home) -> Encoder | None:
    """The brain's encoder, or None where it is off or not on this machine. Never downloads."""
    model = installed.chosen(home)
    weights = model.weights if model else None
    return _load(model, weights) if model and weights else None


@cache
def _load(model: installed.EncoderModel, weights: Path) -> Encoder:
    try:
        return Encoder(model.name, weights, model.folder / installed.TOKENIZER)
    except Exception as error:  # neither library has a base class for its errors
        raise BrainError(
            f"The encoder in {model.folder} cannot be loaded ({type(error).__name__}). "
            "Run `brain model fetch`."
        ) from None
