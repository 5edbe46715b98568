"""What a site does not show of a post is not its text, and all that it does show is."""

import re

import pytest

from second_brain.readers.sites.shortcodes import strip_templates, strip_title
from second_brain.text.markup import html_to_text, markdown_to_text

S = "I moved to [Oslo](https://example.com/oslo)."


def plain(markdown, **options):
    return markdown_to_text(strip_templates(markdown, **options))


INLINE = [
    "%%S%%",
    "%% S `100%%` S %%",
    "<!-- S -->",
    "<!-- S\n\nS -->",
    "<!-- it`s S --> <!-- S` -->",
    "{/* S */}",
    "{/* S\n\n```\nS */}",
    "{# S #}",
    "{#- S\n\nS -#}",
    "{{/* S */}}",
    "{{- /* S } */ -}}",
    "{{!-- S --}}",
    "<%# S %>",
    "{% # S %}",
    "{% comment %}S --> S{% endcomment %}",
    "{%- comment -%}{% comment %}S{% endcomment %}S{%- endcomment -%}",
    "{::comment}S{:/comment}",
    "{::comment}S{:/}",
    "{% if false %}S{% endif %}",
    "{% if false %}{% if true %}S{% else %}S{% endif %}S{% endif %}",
    "{% if true %}{% else %}S{% endif %}",
    "{% unless true %}S{% endunless %}",
    "{% if site.show_plans %}S{% endif %}",
    '{% if jekyll.environment == "development" %}S{% endif %}',
    "{{ if false }}S{{ end }}",
    "{% capture aside %}S{% endcapture %}",
    "{{< comment >}}S{{< /comment >}}",
    '{{% hugo-encryptor "pass" %}}S{{% /hugo-encryptor %}}',
    "{{< members-only >}}S{{< /members-only >}}",
    "{% encrypt pass %}S{% endencrypt %}",
    '{% private(why="x") %}S{% end %}',
    "[S]{.content-hidden}",
    '[S]{.content-visible when-format="pdf"}',
    ":private[S]",
    "*S*{: .hidden}",
    "<span hidden>S</span>",
    '<span style="DISPLAY: none">S<b hidden>S</b></span>',
    "<template>S</template>",
]
BLOCKS = [
    "%%\nS\n\n```python\n%%time\n```\n\nS\n%%",
    "[//]: # (S (really))",
    "[comment]: <> (S\nS)",
    "::: {.content-hidden}\nS\n\n::: {.callout-note}\nS\n:::\n\nS\n:::",
    '::: {.content-hidden when-format="html"}\nS\n:::',
    '::: {.content-visible when-profile="draft"}\nS\n:::',
    "::: hidden\nS\n:::",
    "::: {.notes}\nS\n:::",
    ":::private\nS\n:::",
    "S\n{: .hidden}",
    '{: style="display:none"}\nS',
    "> [!private]- Plans\n> S\nS",
    '!!! secret "Plans"\n    S\n\n    S',
    "```{r setup, include=FALSE}\nS\n```",
    "```{r, echo = F}\nS\n```",
    "```{python}\n#| label: a\n#| echo: false\nS\n```",
    "```{comment}\nS\n```",
    "```{=latex}\nS\n```",
    "```{.python .content-hidden}\nS\n```",
    "```{r, include=FALSE}\nknitr::opts_chunk$set(echo = FALSE)\n```\n\n```{r}\nS\n```",
    '<div class="note hidden">\n\nS\n\n</div>',
]
MDX = [
    "export const plans = {\n  a: 1,\n\n  b: 'S',\n}",
    "import {\n  Oslo,\n} from './a'",
    "{false && <p>S</p>}",
    "{\n  /* S */\n}",
    "{\n  // S\n}",
    "<Tabs>\n\n    {/* S */}\n\n</Tabs>",
    "<div style={{display: 'none'}}>S</div>",
    '<div className="hidden">S</div>',
    "<Private>\n\nS\n\n</Private>",
]


@pytest.mark.parametrize("newline", ["\n", "\r\n"], ids=["lf", "crlf"])
@pytest.mark.parametrize("hidden", INLINE + BLOCKS + MDX)
def test_a_hidden_block_is_in_neither_the_text_nor_the_links(hidden, newline):
    post = "Before.\n\n" + re.sub(r"\bS\b", S, hidden) + "\n\nAfter."
    found = plain(post.replace("\n", newline), is_mdx=hidden in MDX)
    assert found == ("Before.\n\nAfter.", [])


@pytest.mark.parametrize("hidden", INLINE)
def test_a_hidden_phrase_leaves_its_sentence_whole(hidden):
    assert plain(f"Ferns {hidden} grow.").text == "Ferns grow."


@pytest.mark.parametrize(
    "opening",
    ["<!--", "%%", "{/*", "{#", "{% comment %}", "{::comment}", "{% if false %}", "::: hidden\n"],
)
def test_what_is_never_closed_hides_the_rest(opening):
    assert plain(f"Before.\n\n{opening} {S}\n\n{S}") == ("Before.", [])


def test_a_hidden_heading_hides_its_section():
    post = f"## A {{.hidden}}\n\n{S}\n\n### B\n\n{S}\n\n## C {{#c}}\n\nAfter."
    assert plain(post).text == "# C\n\nAfter."


def test_the_header_may_hide_every_chunk_but_those_that_ask_to_be_shown():
    post = "```{r}\na\n```\n\n```{r}\n#| echo: true\nb\n```"
    assert plain(post, header={"execute": {"echo": False}}).text == "```\nb\n```"


@pytest.mark.parametrize("hidden", [one for one in INLINE + BLOCKS if "`" not in one])
def test_in_a_code_block_the_same_characters_are_text(hidden):
    assert plain(f"~~~\n{hidden}\n~~~\n\nAfter.").text == f"```\n{hidden}\n```\n\nAfter."


@pytest.mark.parametrize(
    "text",
    [
        "Use `%%time`, then `%in%` and `100%%`.",
        "It went from 50%% to 100%% in a day.",
        "The %% operator gives a remainder.\n\nMore.",
        "She said: <!-- look at that\n\nMore.",
        "Write `{# a #}`, `<!--` or `{% if false %}` there.",
        "A set {a, b}, a slice a[1:n[0]], std::vector[0] and {x=1}.",
        "::1 is the loopback address.",
        "void Run() { /* nothing */ }",
    ],
)
def test_ordinary_text_loses_nothing(text):
    assert plain(text).text == text


@pytest.mark.parametrize(
    ("markdown", "text"),
    [
        ("Run é:\n\n    for %%a in (x) do %%a\n", "Run é:\n\n```\nfor %%a in (x) do %%a\n```"),
        ("- a\n\n    %%S%% b", "- a\n\nb"),
        ("{% highlight bat %}\n%%a {{ b }}\n{% endhighlight %}\nc", "```\n%%a {{ b }}\n```\n\nc"),
        ("{% raw %}Write {# a #} or {{ b }}.{% endraw %}", "Write {# a #} or {{ b }}."),
        ("{% if false %}S{% else %}Shown.{% endif %}", "Shown."),
        ('{% if jekyll.environment == "production" %}Shown.{% endif %}', "Shown."),
        ("{% capture a %}Shown.{% endcapture %}{{ a | markdownify }}", "Shown."),
        ("{{< notice >}}Shown.{{< /notice >}}", "Shown."),
        ('::: {.content-hidden when-format="pdf"}\nShown.\n:::', "Shown."),
        ('::: {.callout-note collapse="true"}\nClay [holds]{.smallcaps}.\n:::', "Clay holds."),
        (":::tip[Hint]\nKeep notes.\n:::\nAfter.", "Hint\n\nKeep notes.\n\nAfter."),
        ("> [!NOTE]\n> Keep notes.\n\nAfter.", "Keep notes.\n\nAfter."),
        ('!!! tip "Hint"\n    Keep notes.\n\nAfter.', "Hint\n\nKeep notes.\n\nAfter."),
        ("![](a.png){width=50%} [A](b){target=_blank} `c`{.r}\n{: .wide}", "A `c`"),
        ("An :abbr[ETA]{title=x}.\n\n::video[Ferns]{#a1}", "An ETA.\n\nFerns"),
        ("Bo: :quote[I left. It was “fine”.]{#bo}", "Bo: “I left. It was ‘fine’.”"),
        (":quote[I left. :quote[Go.]]", "“I left. Go.”"),
        ("%%\n> [!private]\n> S\n%%\nAfter.", "After."),
        ("!!! note\n    Shown.\n\n    %%S%%", "Shown."),
        ("{% capture a %}S{% endcapture %}{% capture a %}S{% endcapture %}After.", "After."),
        (":::quote{#bo}\nI left.\n:::\n\nAfter.", "> I left.\n\nAfter."),
        ("> [!quote]\n> I left.\n\nAfter.", "> I left.\n\nAfter."),
        ('{% quote(by="Bo") %}I left.{% end %}', "> I left."),
        ("```rust,hide_lines=1 3-4\na\nb\nc\nd\n```", "```\nb\n```"),
        ('<p class="hidden md:block">Shown.</p>', "Shown."),
    ],
)
def test_markup_goes_and_what_it_shows_stays(markdown, text):
    assert plain(markdown).text == text


def test_a_line_of_mdx_that_starts_with_import_may_be_prose():
    assert plain("We\nimport ferns.", is_mdx=True).text == "We import ferns."


def test_a_title_loses_only_its_comments():
    assert strip_title("Ferns %%for Bo%% <!-- draft -->") == "Ferns"
    assert strip_title("Why {{ a }} and <!-- confuse *me*") == "Why {{ a }} and <!-- confuse *me*"


def test_an_html_export_loses_its_hidden_elements():
    html = '<p>A<span class="d-none"><a href="b">B</a></span></p><div hidden><pre>C</pre></div>'
    assert html_to_text(html) == ("A", [])


@pytest.mark.parametrize(
    "unit",
    [
        *("a %% ", "a <!-- ", "a {# ", "a {% comment %}", "{% if a %}", "{% else %}", "{% raw %}"),
        *("{% highlight a %}", "<pre>", "` ``a %%b%% ", "```a\n%%b%%", "    %%a%%\n", "::: a\n"),
        *("[a]{.b}", ":quote[“", "a\n{: .hidden}\n", "> [!a]\n", "# a {.hidden}\n", "> ", " "),
    ],
)
@pytest.mark.parametrize("is_mdx", [False, True])
def test_markup_repeated_many_thousand_times_is_read(unit, is_mdx):
    """Each would take minutes if the work were quadratic."""
    post = f"Before {{{{ a }}}} [b]{{.c}}\n\n{unit * 20_000} [!a] :::"
    assert strip_templates(post, is_mdx=is_mdx).startswith("Before  b")
