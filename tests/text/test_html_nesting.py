"""Nested HTML keeps its words, their order and their author, in linear time."""

from second_brain.text.markup import html_to_text, parse_html


def test_deep_nesting_keeps_its_words_and_ends_where_it_ends():
    html = "<blockquote><div>" * 20_000 + "in" + "</div></blockquote>" * 20_000 + "<p>out"
    assert html_to_text(html).text == "> > > in\n\nout"


def test_thousands_of_code_blocks_stay_in_order():
    text = html_to_text("".join(f"<pre>{n}<pre>x</pre></pre>" for n in range(10_000))).text
    assert text.split()[1::3] == [f"{n}x" for n in range(10_000)]


def test_the_blurb_under_a_bookmark_is_not_the_authors():
    bookmarks = '<dl><dt><a href="https://example.com">A post</a></dt> <dd>I am a vet.</dd>'
    glossary = "<dt>Me</dt><dd>I am a nurse.</dd></dl>"
    expected = "A post\n\n> I am a vet.\n\nMe\n\nI am a nurse."
    assert html_to_text(bookmarks + glossary).text == expected


def test_a_page_that_is_read_whole_stops_nesting_too():
    page = parse_html("<h1><dy>" * 5000 + "deep")
    assert len(page.css("h1")) <= 100 and page.body.text() == "deep"
