"""Sentences in which the author gives a number, a case or a story of their own."""

import re
from collections.abc import Iterator

import polars as pl

from second_brain.studio import wording
from second_brain.studio.passages import Passage, Posts

# These are matched by Polars and by `re`, so they keep to what the two have in common.
FIGURE = (
    r"[$€£¥]\s?\d|\d\s?(?:%|percent\b|x\b|×)|\b(?:from|to) \d+ (?:an?|per|to) |\b\d+ of \d"
    r"|(?:^|[ (])(?:\d{1,3}(?:,\d{3})+|\d{1,3}|\d+(?:\.\d)?[kKmM]) (?:[a-z-]+ )?"
    r"(?:[a-z]{2,}[^\Wisua]s|people)\b"
)
CASE = (
    r"\b(?:[Aa]|[Oo]ne|[Oo]ne of (?:my|our)) "
    r"(?:client|customer|reader|vendor|student|colleague|patient|candidate|user)s? (?:once )?"
    r"(?:[a-z]+ed|told|wrote|came|sent|said|lost)\b"
)
STORY = (
    r"\b(?:(?:Last (?:week|month|year|night)|(?:\w+ )?(?:years|months|weeks) ago|Years ago),? "
    r"(?:I|we)|When (?:I|we) (?:was|were|first|started|joined)|(?:I|We) once|(?:I|We) spent an?) "
)
FORMS = {"number": FIGURE, "case": CASE, "story": STORY}
OWN = re.compile(
    r"\b(?:I|[Ww]e|[Mm]y|[Oo]ur|us|me)\b|^It\b|\b(?:fell|rose|grew|dropped) (?:by|from|to)\b"
)
HAPPENED = re.compile(
    r"\b(?:\w{2,}[^e\W]ed|fell|rose|grew|cut|took|spent|made|sold|wrote|built|ran|lost|won|paid"
    r"|caught|got|went|had|sent|found|gave|brought|hit|told|came|said|was|were)\b"
)
SUPPOSED = re.compile(
    r"(?i)\b(?:if|would|will|could|should|might|suppose|imagine|let['’]s|for example|you)\b"
    r"|['’](?:ll|d)\b|[?:]$|[`|“\"]|https?://"
)
# The rest is for other languages, where a figure beside "I", "my" or "we" has to do.
ANY_FIGURE = r"[$€£¥]\s?\d|\d\s?[%€$]|(?:^|[ (])\d{1,3}(?:[.,]\d{3})* [^\W\d]{3}|[^\x00-\u2fff]\d"
OWN_ELSEWHERE = re.compile(
    r"(?i)\b(?:yo|mis?|nuestr[oa]s?|tuve|hice|estuve|fui|llevo|eu|meus?|minhas?|noss[oa]s?|tive"
    r"|fiz|je|j['’]\w+|mon|nous|notre|ich|meine?[nmrs]?|wir|unser\w*|ho|mi[oa]|miei|abbiamo|ik|mijn"
    r"|wij|onze|jag|jeg|vi|m[oó]j\w*|jsem|jsme|olen|minun|ben|benim|saya|kami|tôi"
    r"|я|мы|мо[йяеи]|наш\w*|אני|أنا|मैंने|\w{3,}(?:amos|imos|ei|łem|łam|śmy))\b"
    # "Publiqué" and "crecí" are past; in Argentina "aprendé" and "seguí" are commands.
    r"|\b(?!porqué|aprendé|conocé|descubrí|seguí|compartí|allí)[a-zñ]{4,}[éí]\b"
    r"|[私僕我]|저는|나는|제가|우리"
)
ENGLISH = re.compile(r"(?i)\b(?:the|and|of|to|with|that|our|from|by|it|is|for)\b")
LENGTH = range(30, 281)
BATCH = 200


def form_of(sentence: str) -> str | None:
    """`number`, `case` or `story`, for a sentence that tells something that happened to them."""
    if not ENGLISH.search(sentence) and OWN_ELSEWHERE.search(sentence):
        is_told = len(sentence.encode()) >= LENGTH.start and len(sentence) < LENGTH.stop
        is_plain = not re.search(r"[?？¿`|“\"]|:$|https?://", sentence)
        return "number" if is_told and is_plain and re.search(ANY_FIGURE, sentence) else None
    form = next((name for name, pattern in FORMS.items() if re.search(pattern, sentence)), None)
    if not form or len(sentence) not in LENGTH or SUPPOSED.search(sentence):
        return None
    return (
        form if HAPPENED.search(sentence) and (form != "number" or OWN.search(sentence)) else None
    )


def suggest(posts: Posts) -> Iterator[tuple[str, Passage]]:
    """Each form and its quote, newest first. The older posts are read only if asked for."""
    patterns = [*FORMS.values(), ANY_FIGURE]
    hinted = pl.any_horizontal(pl.col("text").str.contains(one) for one in patterns)
    for part in posts.prose.iter_slices(25 * BATCH):
        for batch in part.filter(hinted).iter_slices(BATCH):
            lines = batch.with_columns(pl.col("text").str.split("\n")).explode("text")
            lines = lines.filter(hinted)
            for line in posts.cite(lines["row"].to_list(), lines["text"].to_list()):
                for sentence in wording.statements(line.text):
                    if form := form_of(sentence):
                        yield form, line._replace(text=sentence)
