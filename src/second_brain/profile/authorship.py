"""Which published posts a model wrote. Their words are never quoted as the author's."""

from collections.abc import Collection

import polars as pl

from brain_schemas.ledger import Echo
from second_brain.profile.voice.echoes import admits_a_model, echoes_among
from second_brain.storage import ledger
from second_brain.storage.filters import among
from second_brain.storage.home import Home


def echo_ids(home: Home) -> set[str]:
    return echoes_among(ledger.read(home, Echo))


def is_a_models(echoes: Collection[str]) -> pl.Expr:
    """Whether a post is one of the `echoes`, or says that a model wrote it."""
    return among("id", echoes) | admits_a_model(pl.col("text"))


def own_words(quotes: pl.DataFrame, posts: pl.DataFrame, echoes: Collection[str]) -> pl.DataFrame:
    """The quotes whose `document_id` is of a post that the author wrote. Only those are read."""
    quoted = posts.filter(among("id", set(quotes["document_id"])))
    return quotes.filter(among("document_id", set(quoted.filter(~is_a_models(echoes))["id"])))
