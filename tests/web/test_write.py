"""The Studio, as a writer uses it."""

import re

import pytest
from playwright.sync_api import expect

from second_brain.studio import draft_files

pytestmark = pytest.mark.usefixtures("sample_brain")  # built before Playwright starts its loop

SAVES = "**/api/drafts/*"
DRAFT = "draft_00000000000000a1"


def texts(home):
    return sorted(one.body.strip() for one in draft_files.read_all(home).values())


def go(page, name):
    page.get_by_role("navigation", name="Pages").get_by_role("link", name=name).click()


def saved(page):
    expect(page.locator(".saving")).to_have_text("Saved")


@pytest.mark.parametrize(
    "path", [f"drafts/{DRAFT}", "studio/stores/draft", "studio/suggestions", "memories", "story"]
)
def test_only_the_owner_reaches_the_studio(served, path):
    assert served.anyone.get(path).status_code == 401
    assert served.join("scout").get(path).status_code == 403


def test_a_check_never_asks_for_the_reader(served, monkeypatch):
    monkeypatch.setattr("second_brain.models.reader.configured", pytest.fail)
    answer = served.operator.post("check", json={"text": "A private thought.", "ask_reader": True})
    assert answer.json()["reader"] is None


def test_typing_outlasts_a_lost_connection_a_reload_and_an_edit_on_disk(served, visit):
    with visit(served, refused=True) as page:
        page.goto(f"{served.address}/#/editor")
        draft = page.get_by_role("textbox", name="Draft")
        draft.fill("<b>One</b>")
        saved(page)

        page.route(SAVES, lambda route: (route.fetch(), route.abort()))  # the answer is lost
        draft.fill("Two")
        expect(page.get_by_role("alert")).to_contain_text("kept in this browser")
        draft.fill("Three")
        page.reload()
        expect(draft).to_have_value("Three")
        page.unroute_all(behavior="ignoreErrors")
        saved(page)
        assert texts(served.home) == ["Three"]

        (file,) = served.home.drafts.iterdir()
        file.write_text(file.read_text().replace("Three", "Four"))
        expect(draft).to_have_value("Four")

        page.route(SAVES, lambda route: route.abort())
        draft.fill("Five, typed")
        file.write_text(file.read_text().replace("Four", "Five, on disk"))
        page.unroute_all(behavior="ignoreErrors")
        expect(page.get_by_role("link", name="Open the other version")).to_be_visible()
        assert texts(served.home) == ["Five, on disk", "Five, typed"]
        page.reload()
        expect(draft).to_have_value("Five, typed")


def test_a_suggestion_becomes_a_checked_and_queued_draft(built, serve, visit, barriers):
    with serve(built) as served, visit(served) as page:
        go(page, "Ideas")
        first = page.locator(".suggestions h3").first
        title = first.inner_text()
        page.get_by_role("button", name="Dismiss").first.press("Enter")
        expect(first).not_to_have_text(title)
        page.get_by_role("button", name="Undo").press("Enter")
        expect(first).to_have_text(title)
        page.get_by_role("button", name="Write it").first.press("Enter")
        expect(page.locator(".sheet")).to_contain_text(title)

        told = served.operator.get("studio/stores/suggestion").json()[0]["text"]
        page.keyboard.insert_text(told)
        expect(page.get_by_role("heading", name="Specifics used before")).to_be_visible()
        assert barriers(page) == []
        page.get_by_role("button", name="Add to queue").press("Enter")
        page.get_by_label("Where").press("Enter")
        expect(page.get_by_role("button", name="Due ")).to_be_visible()
        go(page, "Queue")
        expect(page.locator(".calendar [aria-current]")).to_contain_text(told[:30])


def test_a_long_check_says_that_there_is_more_and_a_dismissal_is_undone(built, serve, visit):
    with serve(built) as served, visit(served) as page:
        page.goto(f"{served.address}/#/material?show=specifics")
        dismiss = page.get_by_role("button", name="Dismiss").first
        offered = page.get_by_role("button", name=dismiss.get_attribute("aria-label"), exact=True)
        dismiss.press("Enter")
        expect(offered).to_have_count(0)
        page.get_by_role("button", name="Undo").click()
        expect(offered).to_have_count(1)
        page.goto(f"{served.address}/#/editor")
        page.get_by_role("textbox", name="Draft").fill(
            "I work at Fernhill Logistics. I live in Leeds. Our warehouse bill fell by 45% this "
            "quarter. Data contracts should fit on a postcard."
        )
        check = page.get_by_role("region", name="Check")
        expect(check.get_by_text("More below")).to_be_in_viewport()
        check.press("End")
        expect(check.get_by_text("More below")).to_be_hidden()


def test_a_brief_is_on_the_subject_of_its_idea_and_the_story_opens_at_posts(built, serve, visit):
    with serve(built) as served, visit(served) as page:
        go(page, "Ideas")
        card = page.locator(".suggestions li", has_text="Return to “on-call”")
        card.get_by_role("button", name="Write it").click()
        expect(page.get_by_label("Subject")).to_have_attribute("placeholder", "on-call")
        expect(page.get_by_role("region", name="Brief")).to_contain_text("(not confirmed)")
        page.goto(f"{served.address}/#/story")
        expect(page.get_by_text("In 2026 you published")).to_be_visible()


def test_a_memory_is_added_edited_and_retired(served, visit):
    with visit(served) as page:
        go(page, "Memories")
        for label, text in [("New memory", "No emoji"), ("Edit", "No <i>emoji</i> at all")]:
            page.get_by_role("button", name=label).click()
            page.get_by_label("What should be remembered?").fill(text)
            page.get_by_role("button", name="Save").click()
            expect(page.locator(".item-lines .strong")).to_have_text([text])
        page.get_by_role("button", name="Retire").click()
        expect(page.get_by_text("No memories are in use")).to_be_visible()
        states = [row["state"] for row in served.operator.get("memories").json()]
        assert states == ["retired", "superseded"]


def test_a_draft_is_matched_to_one_of_the_newest_posts(built, serve):
    with serve(built) as served:
        served.operator.put(f"drafts/{DRAFT}", json={"text": "Rewritten since."})
        posts = served.operator.get("studio/posts").json()
        assert [one["date"] for one in posts] == sorted(
            (one["date"] for one in posts), reverse=True
        )
        served.operator.post(
            f"studio/items/{DRAFT}/published", json={"post": posts[0]["document_id"]}
        )
        (draft,) = served.operator.get("studio/stores/draft?closed=true").json()
        assert draft["state"] == "published"


def test_a_stray_post_is_moved_out_of_its_pillar(built, serve, visit):
    with serve(built) as served, visit(served) as page:
        go(page, "Look back")
        card = page.locator(".card").first
        name = card.locator("h2").inner_text()
        count = int(re.search(r"(\d+) posts", card.inner_text())[1])
        page.get_by_role("button", name=f"Move a post: {name}").click()
        page.get_by_role("button", name="Move", exact=True).click()
        moved = page.locator(".card", has=page.get_by_role("heading", name=name, exact=True))
        expect(moved).to_contain_text(f"{count - 1} posts", timeout=120_000)


def test_a_merged_pillar_goes_once_the_brain_is_rebuilt(built, serve, visit):
    with serve(built) as served, visit(served) as page:
        go(page, "Look back")
        names = page.locator(".card h2")
        first = names.first.inner_text()
        page.get_by_role("button", name=f"Merge: {first}").click()
        page.get_by_role("button", name="Merge", exact=True).click()
        expect(page.get_by_role("button", name=f"Restore: {first}")).to_be_enabled(timeout=120_000)
        assert first not in names.all_inner_texts()
