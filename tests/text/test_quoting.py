import pytest

from second_brain.errors import BrainError
from second_brain.text.quoting import whole_sentences

TEXT = """🎉 Hoy empiezo en Abedul. ¿Quién viene?

It is not true that I work at Acme. I’m at Birch Inc. and I like it. Dr. Lee hired me 🚀 More soon

People keep saying that
I live in Oslo, which is
wrong.

I run Fern… in my dreams.

- I teach pottery #clay

She wrote: “Big news. I joined Fern. Come and see.”

> I moved to Rome.

```
I use Vim.
```

我住在上海。我喜欢茶。"""


@pytest.mark.parametrize(
    ("quote", "stored"),
    [
        ("Hoy empiezo en Abedul.", None),
        ("🎉 Hoy empiezo en Abedul. ¿Quién viene?", None),
        ("Hoy  empiezo en Abedul", "Hoy empiezo en Abedul."),
        ("I'm at Birch Inc. and I like it.", "I’m at Birch Inc. and I like it."),
        ("Dr. Lee hired me", None),
        ("I teach pottery", None),
        ("我住在上海。", None),
        ("A new start", None),
    ],
)
def test_a_whole_sentence_is_kept_as_the_document_spells_it(quote, stored):
    assert whole_sentences(quote, "A new start", TEXT) == (stored or quote)


@pytest.mark.parametrize(
    ("quote", "reason"),
    [
        ("Today I start at Abedul.", "not in that document"),
        ("I work at Acme.", "only part"),
        ("Hoy empiezo", "only part"),
        ("I’m at Birch Inc.", "only part"),
        ("Lee hired me", "only part"),
        ("I run Fern…", "only part"),
        ("wrong.", "only part"),
        ("I live in Oslo, which is", "only part"),
        ("住在上海。", "only part"),
        ("I joined Fern.", "someone else's"),
        ("I moved to Rome.", "someone else's"),
        ("I use Vim.", "code"),
        (" . ", "whole sentence"),
    ],
)
def test_anything_else_is_refused(quote, reason):
    with pytest.raises(BrainError, match=reason):
        whole_sentences(quote, "A new start", TEXT)
