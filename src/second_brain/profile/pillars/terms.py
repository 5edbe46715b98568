"""The words that a post is filed under, or that head it: what groups are compared and named by."""

import polars as pl

from second_brain.profile.topics import corpus
from second_brain.profile.topics.candidates import LEAST_STORIES, runs_of, tokens_of
from second_brain.profile.topics.vocabulary import AFFIXES
from second_brain.text.prose import fold

HEADLINE, OPENING = 120, 400
"""Characters. A post with no title is headed by its first line."""
HASHTAG = r"(?:^|\s)#\p{L}\w+"
EVERYWHERE = 0.7
"""A tag on this share of posts is the site's, and not a post's."""
NO_SUBJECT = """
uncategorized uncategorised semcategoria sincategoria nonclasse allgemein general misc miscellaneous
other random blog post article featured archive all default note update new link meta english
personal musing thought rambling rant bookmark
"""
WEIGHTS = {"tag": 1.0, "phrase": 0.8, "title": 0.8, "opening": 0.4}
COLUMNS = ("row", "key", "label", "origin", "zipf", "is_noun")


def key_of(label: pl.Expr) -> pl.Expr:
    """The same for "Open Source", "open-source" and "#opensource", singular or plural."""
    bare = fold(label).str.normalize("NFD").str.replace_all(r"[\u0300-\u036f]|^#", "")
    return bare.str.replace_all(r"[\s_-]", "").str.replace(r"(\w\w[^s\W])s$", "$1")


def headline() -> pl.Expr:
    start = corpus.prose(pl.col("text").str.head(2 * HEADLINE))
    first_line = start.str.extract(r"\S.*", 0).fill_null("")
    title = corpus.prose(pl.col("title")).replace("", None)
    return pl.coalesce(title, first_line).str.head(HEADLINE)


def terms_of(posts: pl.DataFrame, about: pl.DataFrame) -> pl.DataFrame:
    """Each term of each `row` of `posts`: its `key`, `label` and `origin`. `about` has phrases."""
    numbered = posts.with_row_index("row")
    hashtags = pl.col("text").str.replace_all("hashtag#", "#", literal=True)
    # In an article, `#` begins a colour or a directive.
    is_social = (pl.col("kind") != "article") & pl.col("text").str.contains("#", literal=True)
    hashtags = pl.when(is_social).then(hashtags).otherwise(pl.lit("")).str.extract_all(HASHTAG)
    tags = (
        numbered.select("row", label=pl.concat_list(pl.col("tags").fill_null([]), hashtags))
        .explode("label")
        .drop_nulls()
        .with_columns(pl.col("label").str.strip_chars().str.strip_prefix("#"), origin=pl.lit("tag"))
        .with_columns(pl.col("label").str.replace(r"(?i)[ -]series$", ""))
        .filter(pl.col("label").str.contains(r"\p{L}"))
    )
    phrases = about.join(numbered.select("row", document_id="id"), on="document_id").select(
        "row", label="topic", origin=pl.lit("phrase")
    )
    given = pl.concat([tags, phrases]).with_columns(zipf=0.0, is_noun=True)
    found = pl.concat([given, _headed(posts)], how="diagonal_relaxed")
    keys = found.select(pl.col("label").unique()).with_columns(key=key_of(pl.col("label")))
    posts_with = pl.col("row").n_unique()
    is_furniture = (pl.col("origin") == "tag") & (
        posts_with.over("key", "origin") > EVERYWHERE * posts.height
    )
    return (
        found.join(keys, on="label")
        .filter(~is_furniture, ~pl.col("key").is_in(NO_SUBJECT.split()))
        .filter(posts_with.over("key") >= LEAST_STORIES)
        .select(COLUMNS)
    )


def _headed(posts: pl.DataFrame) -> pl.DataFrame:
    """The words and short phrases of titles, and the single words of openings.

    Outside the sample, the words of its title stand for a post's opening.
    """
    sampled = pl.col("text").str.head(pl.col("is_sampled") * 2 * OPENING)
    opening = corpus.prose(sampled).str.head(OPENING)
    tokens = tokens_of(posts.select(title=headline(), text=opening))
    is_sampled = posts["is_sampled"].gather(tokens["story"])
    # A noun often follows "about" or "of", and is often the last word of its phrase.
    is_led = pl.col("is_lead").shift(fill_value=False)
    nouns = (
        tokens.with_columns(is_led=is_led, is_inner=pl.col("is_word").shift(fill_value=False))
        .filter("is_content")
        .group_by("stem")
        .agg(
            led=pl.mean("is_led"),
            capitals=pl.col("is_capital").filter("is_inner", ~pl.col("is_title")).mean(),
        )
        .select(key="stem", is_noun=(pl.col("led") >= 0.15) | (pl.col("capitals") > 0.7))
    )
    titled = (
        runs_of(tokens.filter("is_title", is_sampled))
        .join(nouns, on="key", how="left")
        .select(
            "zipf",
            row="story",
            label="token",
            origin=pl.lit("title"),
            is_noun=pl.col("is_noun").fill_null(pl.col("size") > 1),
        )
    )
    opened = tokens.filter("is_content", ~(pl.col("is_title") & is_sampled)).select(
        "zipf", row="story", label="token", origin=pl.lit("opening"), is_noun=False
    )
    found = pl.concat([titled, opened], how="vertical_relaxed").unique(["row", "label", "origin"])
    plain = found.select(pl.col("label").unique()).with_columns(
        plain=pl.col("label").str.normalize("NFKC").str.replace_all(AFFIXES, "")
    )
    return found.join(plain, on="label").with_columns(label="plain").drop("plain")
