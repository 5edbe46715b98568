import pytest

from second_brain.search.hits import search

SPANISH = "Hoy hablamos de las {} y de lo que se puede hacer con ellas en una empresa."


@pytest.mark.parametrize(
    ("text", "query"),
    [
        (SPANISH.format("redes neuronales"), "neuronal"),
        (SPANISH.format("redes neuronales"), '"red neuronal"'),
        (SPANISH.format("organizaciones"), "organización"),
        (SPANISH.format("ideas de la organización"), "organizaciones"),
        ("Não sei se as informações que ele tem são para você ou para mim.", "informacao"),
        ("Nous avons vu les chevaux qui sont dans le pré avec elle.", "cheval"),
        ("Wir haben mit den Kindern und dem Hund auf der Wiese gespielt.", "Kinder"),
        ("Мы говорили о книгах, и это было для нас не так уж плохо.", "книга"),
    ],
)
def test_a_note_is_stemmed_in_its_own_language(write, found, text, query):
    write(foreign=text, english="The networks were organised.")
    assert found(query) == ["foreign"]
    assert found("network") == ["english"]


def test_one_languages_stem_does_not_match_anothers_word(write, found):
    write(spanish=SPANISH.format("caras"), car="A car.", die="The die is cast in Los Angeles.")
    assert found("cara") == ["spanish"]
    assert found("casting")[0] == "die"


@pytest.mark.parametrize(
    ("markup", "shown"),
    [
        ("[![CI](https://ci.test/a.svg)](https://ci.test) A kiln.", "A kiln."),
        (
            '<p align="center">\n<img\n alt="kiln"\n src="a.png">\n</p>\nIt is <b>hot</b>',
            "It is hot",
        ),
        ("A [kiln](https://a.test/k_(b)) &amp; [[clay|mud]]<!-- x\ny -->", "A kiln & mud"),
        ("The kiln takes `<div>` and List<String> if a < b", None),
        ("[![b](https://a.test/b.svg)](https://a.test) " * 30 + "The kiln.", "The kiln."),
    ],
)
def test_a_snippet_has_the_words_without_the_markup(home, write, markup, shown):
    write(note=markup)
    assert search(home, "kiln")[0]["snippet"] == (shown or markup)


@pytest.mark.parametrize(
    "field",
    [
        "poster: https://example.org/posters/dusk._V1.jpg",
        "Titelbild: https://example.org/content?id=42&zoom=1",
        'photo: "[[The yard at dusk.JPG]]"',
        'hero: "![dusk](pictures/dusk.png)"',
        "gallery: [a.webp, /pictures/b.avif?w=200]",
        "og: {image: //example.org/card}",
        "icon: data:image/png;base64,iVBORw0KGgo",
    ],
)
def test_a_snippet_has_no_picture_under_any_property(home, write, field):
    write(Kiln=f"---\nmaker: Ida\n{field}\nyear: 1982\n---\n")
    for query in ("kiln", "Ida"):
        assert search(home, query)[0]["snippet"] == "maker: Ida year: 1982"


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("---\nsource: https://example.org/kiln\n---\n", "source: https://example.org/kiln"),
        ("The kiln runs\nimage: postgres", "The kiln runs image: postgres"),
        ("The kiln https://example.org/a.png?s=2 at dusk", "The kiln at dusk"),
        ("The kiln {% include 'a.html' %} at {{< figure src=a >}} dusk", "The kiln at dusk"),
        ("A kiln's tag is `{% fire %}`", "A kiln's tag is `{% fire %}`"),
    ],
)
def test_a_snippet_keeps_what_was_searched_for_and_what_is_prose(home, write, text, shown):
    write(note=text)
    assert search(home, "kiln")[0]["snippet"] == shown
