from second_brain.vault.syntax import NoteLink, anchors_in, links_in


def test_links_in_comments_are_no_links():
    body = "[[A]] %%[[B]] [c](C.md)%% <!-- [[D]] --> `%%` [[E]]\n\n%%\n[[F]]"
    assert [link.target for link in links_in(body)] == ["A", "E"]


def test_a_link_may_name_a_heading_with_code_in_it():
    body = "`é` [[Tool#`move`|go]] `[[Not]]`"
    assert links_in(body) == [NoteLink("Tool", "`move`", "go")]


def test_a_name_may_hold_a_bracket():
    assert [link.target for link in links_in("[[A]b]] [[C [d]]] [[e](f)]]")][:2] == ["A]b", "C [d]"]


def test_a_block_id_may_touch_an_embed_but_not_a_word():
    assert anchors_in("![[a.png]]^shot\n\nx^2") == {"^shot"}
