"""Cutting a text into the word pieces that an encoder reads."""

import json
import threading
from itertools import combinations
from pathlib import Path
from typing import Any

from tokenizers import Tokenizer, Truncation

FIRST_TEXTS = 16


class PieceTokenizer:
    """Compiling a whole vocabulary takes longer than a search, which has one short text.

    WordPiece only ever picks pieces that occur in the text. So the first few texts each get a
    tokenizer of those alone, which cuts them alike.
    """

    def __init__(self, path: Path) -> None:
        self._settings = json.loads(path.read_bytes())
        is_bert = (self._settings["normalizer"] or {}).get("type") == "BertNormalizer"
        is_word_piece = self._settings["model"].get("type") == "WordPiece"
        self._shortcuts = FIRST_TEXTS if is_bert and is_word_piece else 0
        self._whole = None if self._shortcuts else _compiled(self._settings)
        self._lock = threading.Lock()

    def cut(self, text: str, most: int) -> tuple[list[int], list[str]]:
        """The number and the spelling of each piece."""
        with self._lock:
            tokenizer = self._tokenizer_for(text)
        ids = list(tokenizer.encode(text, padding=None, truncation=Truncation(most)).ids)
        return ids, tokenizer.decode_tokens(ids)

    def _tokenizer_for(self, text: str) -> Any:
        # Normalising does nothing to plain ASCII but change its case.
        is_plain = text.isascii() and text.replace("\n", "").isprintable()
        is_short = len(text) < 500 and all(len(word) < 60 for word in text.split())
        if self._whole is None and self._shortcuts and is_plain and is_short:
            self._shortcuts -= 1
            model = self._settings["model"]
            special = [token["content"] for token in self._settings["added_tokens"]]
            prefix, known = model["continuing_subword_prefix"], model["vocab"]
            parts = _parts_of(f"{text} {text.lower()}")
            present = (model["unk_token"], *special, *parts, *(prefix + part for part in parts))
            vocabulary = {piece: known[piece] for piece in present if piece in known}
            return _compiled(self._settings | {"model": model | {"vocab": vocabulary}})
        self._whole = self._whole or _compiled(self._settings)
        return self._whole


def _parts_of(text: str) -> set[str]:
    """Every run of characters within a word."""
    words = set(text.split())
    return {word[a:b] for word in words for a, b in combinations(range(len(word) + 1), 2)}


def _compiled(settings: dict[str, Any]) -> Any:
    return Tokenizer.from_str(json.dumps(settings)).compile()
