"""Which posts a site shows: by their headers, its settings, its ignore files and its folders."""

import shutil
from datetime import datetime

import pytest

from second_brain.readers.archive import open_archive
from second_brain.readers.base import Doubt
from second_brain.readers.sites.markdown import MARKDOWN
from second_brain.storage import stamp
from second_brain.storage.ids import digest


def post(header="", body="Some words."):
    return f"---\ntitle: Ferns\ndate: 2024-03-05\n{header}\n---\n\n{body}\n"


def read(path):
    """The documents by file name, the contexts likewise, and all that the run would say."""
    documents, contexts, said = {}, {}, []
    with open_archive(path) as archive:
        for file in archive.files:
            if MARKDOWN.recognise(file, archive):
                contexts[file.name] = MARKDOWN.context(file, archive)
                for row in MARKDOWN.read(file, archive):
                    if isinstance(row, Doubt):
                        said.append(row.reason)
                    elif hasattr(row, "id"):
                        documents[file.name] = row
        return documents, contexts, said + archive.notices


def public(path):
    return {name for name, document in read(path)[0].items() if not document.is_private}


@pytest.mark.parametrize(
    "header",
    [
        "hidden: true",
        "unlisted: yes",
        "status: [Draft]",
        "Status: hidden",
        "layout: draft",
        "render: false",
        "build: {render: never}",
        "_build: {render: link}",
        "build: {list: never}",
        "expiryDate: 2025-01-01",
        "unpublishdate: 2025-01-01T10:00:00Z",
        "dg-publish: false",
        "eleventyExcludeFromCollections: true",
        "params: {private: true}",
        "extra: {password: fern}",
        "draft: true\npubDate: someday",
    ],
)
def test_a_marker_makes_a_draft(save, header):
    [found] = read(save("a.md", post(header)))[0].values()
    assert found.is_private and found.is_draft


@pytest.mark.parametrize(
    "header",
    [
        "draft: false",
        "draft:",
        "status: publish",
        "hide: [toc]",
        "share: false",
        "state: Oregon",
        "published: March 5, 2024",
        "build: {list: local}",
        "expiryDate: 0001-01-01",
        "permalink: /a/",
    ],
)
def test_other_values_hide_nothing(save, header):
    assert public(save("a.md", post(header))) == {"a.md"}


def test_a_post_that_will_expire_says_when(save):
    [found] = read(save("a.md", post("expiryDate: 2026-07-01")))[0].values()
    assert (found.is_private, found.expires_at) == (False, datetime(2026, 7, 1))


@pytest.mark.parametrize(
    "content",
    [
        post().replace("\n---\n", "\n"),
        post().replace("\n---\n", "\n") + "\nMore: words.\nAnd so on\n\n---\n",
        "<!-- vim: spell -->\n" + post(),
        "<!-- " + "long " * 2000 + "-->\n" + post(),
        "A stray line.\n\n" + post(),
        post().replace("---", "--"),
        post("tags: [a"),
        post("draft: maybe"),
        post("draft: {in: production}"),
        post("status: in review"),
        post("published:"),
        post("expiryDate: soon"),
        post().replace("Some", "---\ndraft: true\n---\nSome"),
        '+++\ntitle = "Ferns\ndate = 2024-03-05\n+++\nSome words.',
    ],
    ids=range(14),
)
def test_a_doubtful_header_is_private_keeps_its_id_and_is_explained(save, content):
    [before] = read(save("a.md", post()))[0].values()
    documents, _, said = read(save("a.md", content))
    assert (documents["a.md"].id, documents["a.md"].is_draft) == (before.id, True)
    assert documents["a.md"].is_private and len(said) == 1


@pytest.mark.parametrize(
    "content",
    [
        "Title: Ferns\nStatus: draft\n\nWords.",
        "Title: Ferns\n\nStatus: draft\n\nWords.",
        "title: Ferns\npublished: false\n---\nWords.",
        '"title": "Ferns",\n"published": false\n;;;\nWords.',
        "<!--\n.. title: Ferns\n.. status: private\n-->\nWords.",
    ],
)
def test_a_marker_without_fences_is_heeded(save, content):
    [found] = read(save("2024-03-05-a.md", content))[0].values()
    assert found.is_private


HUGO = {"hugo.toml": ""}
JEKYLL_DEFAULTS = "defaults:\n- scope: {path: _posts/x, type: posts}\n  values: {published: false}"
HUGO_TARGET = "[[cascade]]\ndraft = true\n[cascade._target]\npath = '{/x,/x/**}'"
HUGO_MOUNT = "[[module.mounts]]\nsource = 'content'\ntarget = 'content'\nexcludeFiles = 'x/**'"
# The files, and the folder in which `x/a.md` is hidden and `y/a.md` is not.
SITES = [
    ({"_config.yml": "exclude: [notes/x/]"}, "notes"),
    ({"_config.yml": JEKYLL_DEFAULTS}, "_posts"),
    ({"_config.yml": "source_dir: source\nskip_render: _posts/x/**"}, "source/_posts"),
    ({"hugo.toml": "ignoreFiles = ['/x/']"}, "content"),
    ({"config/_default/hugo.toml": HUGO_TARGET}, "content"),
    ({"hugo.toml": HUGO_MOUNT}, "content"),
    ({"content/x/_index.md": "---\ncascade: {build: {render: never}}\n---"}, "content"),
    (HUGO | {"content/_index.md": f"+++\n{HUGO_TARGET}\n+++"}, "content"),
    ({"config.toml": "base_url = '/'\nignored_content = ['{x,z}/*.md']"}, "content"),
    ({"content/x/_index.md": "+++\ndraft = true\n+++"}, "content"),
    ({"posts/x/x.json": '{"permalink": false}'}, "posts"),
    ({"posts/x/a.11tydata.js": "export default {\n draft: true, // for now\n}"}, "posts"),
    ({".eleventyignore": "./posts/x/"}, "posts"),
    ({".eleventy.js": "c.ignores.add('posts/x/**')\n// c.ignores.add('posts/y')"}, "posts"),
    ({"posts/x/_metadata.yml": "draft: true"}, "posts"),
    ({"_quarto.yml": "project: {render: ['*.md', '!posts/x/']}"}, "posts"),
    ({"_quarto.yml": "metadata-files: [d.yml]", "d.yml": "website: {drafts: [p/x/a.md]}"}, "p"),
    ({"pelicanconf.py": "PATH = 'content'\nARTICLE_EXCLUDES = ['x']"}, "content"),
    ({"pelicanconf.py": "IGNORE_FILES = ['x']"}, "content"),
    ({"docusaurus.config.ts": "blog: {exclude: ['**/x/**']}"}, "blog"),
    (
        {
            "astro.config.mjs": "",
            "src/content.config.ts": "glob({pattern: ['**/*.md', '!x/**'], base: './src/blog'})",
        },
        "src/blog",
    ),
    ({"quartz.config.ts": 'ignorePatterns: ["x", "templates"],'}, "content"),
    ({".gitignore": "x/\n!a.md"}, "posts"),
    ({"posts/.gitignore": "*.md\n!y/*.md"}, "posts"),
    ({".git/info/exclude": "/posts/x"}, "posts"),
    ({"posts/x/a.Rmd": post("draft: true")}, "posts"),
]


@pytest.mark.parametrize(("settings", "folder"), SITES)
def test_a_sites_settings_hide_a_post_however_it_is_imported(save, tmp_path, settings, folder):
    site = tmp_path / "files" / "site"
    hidden, shown = (save(f"site/{folder}/{name}/a.md", post()) for name in "xy")
    contexts, offered = read(hidden)[1], stamp.offer(hidden, None)
    assert len(public(site)) == 2
    for name, content in settings.items():
        save(f"site/{name}", content)
    zipped = tmp_path / shutil.make_archive(tmp_path / "site", "zip", site)
    assert public(site) == public(zipped) == {f"{folder}/y/a.md"}
    assert public(site / folder) == {"y/a.md"}
    assert public(hidden.parent) == public(hidden) == set()
    assert public(shown) == {"a.md"}
    assert read(hidden)[1] != contexts and stamp.offer(hidden, None) != offered


@pytest.mark.parametrize(
    ("name", "settings", "header"),
    [
        ("pelicanconf.py", "DEFAULT_METADATA = {'status': 'draft'}", "status: published"),
        ("hugo.yaml", "cascade: {draft: true}", "draft: false"),
        ("_config.yml", "defaults: [{values: {published: false}}]", "published: true"),
        ("quartz.config.ts", "filters: [Plugin.ExplicitPublish()]", "publish: true"),
    ],
)
def test_a_posts_own_header_outranks_the_default(save, name, settings, header):
    save("site/content/a.md", post())
    save("site/content/b.md", post(header))
    assert public(save(f"site/{name}", settings).parent) == {"content/b.md"}


def test_a_quarto_project_can_hide_its_code(save):
    path = save("site/posts/a.qmd", post(body="Words.\n\n```{r}\nhush()\n```"))
    assert "hush" in read(path)[0]["a.qmd"].text
    save("site/_quarto.yml", "execute: {echo: false}")
    assert read(path)[0]["a.qmd"].text == "Words."


def test_settings_that_cannot_be_parsed_hide_the_site(save):
    save("site/_posts/a.md", post())
    documents, _, said = read(save("site/_config.yml", "exclude: [a").parent)
    assert documents["_posts/a.md"].is_private and "_config.yml cannot be parsed" in said[0]


def test_only_underscore_folders_that_are_built_are_public(save):
    for folder in ("_posts", "_private", "_ideas", "_talks", "_posts/_old"):
        save(f"site/{folder}/a.md", post())
    site = save("site/_config.yml", "collections: {talks: {output: true}, ideas: {}}").parent
    assert public(site) == {"_posts/a.md", "_talks/a.md"}


@pytest.mark.parametrize("rule", ["*", "downloads/"])
def test_another_projects_ignore_file_does_not_hide_a_whole_blog(save, rule):
    save(".gitignore", rule)
    assert public(save("downloads/blog/a.md", post()).parent) == {"a.md"}


NOTES = {
    "wikilinks": {f"{name}.md": post(body="With [[Mara Holt]].") for name in "abc"},
    "daily notes": {"2024-03-04.md": "Tired.", "2024-03-05.md": "# Tuesday\nBetter."},
    "undated pages": {f"{n}.md": "Milk." for n in "abcdef"} | {"2024-03-05 Call.md": "Words."},
    "an app's folder": {".foam/templates/new.md": "", "a.md": post()},
}


@pytest.mark.parametrize("notes", NOTES.values(), ids=NOTES)
def test_a_folder_of_notes_publishes_nothing_and_is_offered_as_a_vault(save, tmp_path, notes):
    for name, content in notes.items():
        save(f"mine/{name}", content)
    folder = tmp_path / "files" / "mine"
    documents, _, [said] = read(folder)
    assert documents and not public(folder)
    assert f'[vault], put folders = ["{folder}"]' in said


def test_a_blog_and_notes_in_one_folder_are_told_apart(save):
    for number in range(9):
        path = save(f"all/notes/{number}.md", post(body="With [[Mara Holt]]."))
    for name in "ab":
        save(f"all/posts/{name}.md", post(body="In R, x[[name]] and `[[this]]`."))
    assert public(path.parent.parent) == {"posts/a.md", "posts/b.md"}


def test_one_named_post_is_public_even_with_a_wikilink(save):
    assert public(save("a.md", post(body="With [[Mara Holt]]."))) == {"a.md"}


@pytest.mark.parametrize("vault", ["kepano", "foam", "garden"])
def test_real_vaults_publish_nothing(real_data, vault):
    documents, _, said = read(real_data("vaults") / vault)
    assert all(document.is_private for document in documents.values())
    assert len(said) == 1 and "as a vault" in said[0]


# The published posts, and a digest of all the ids, which hold every one that 0.1.0 gave.
REAL = {
    "authors/aaronpowell/posts": (570, "b424fbe5"),
    "authors/cthoyt/posts": (107, "57aa310f"),
    "authors/dblock/posts": (560, "aaa059b5"),
    "authors/hepplerj/posts": (109, "8eb59e95"),
    "authors/ianlewis/posts": (164, "7d8d1459"),
    "authors/icyphox/posts": (69, "52392d5a"),
    "authors/jpetazzo/posts": (68, "bd28dc60"),
    "authors/maelle/posts": (116, "51841b48"),
    "authors/mdlincoln/posts": (173, "8c18315e"),
    "authors/mikemcquaid/posts": (71, "35d30a68"),
    "authors/sboots/posts": (99, "5904eb82"),
    "authors/willianjusten/posts": (194, "199f0915"),
    "blogs/benjystanton": (304, "bee61fa6"),
    "blogs/egonw": (760, "01283453"),
    "blogs/haacked": (2058, "74ee6dd6"),
    "blogs/juliasilge": (121, "31d8ab0f"),
    "blogs/mtlynch": (247, "72bf148d"),
    "authors/brandur/posts": (463, "4c20e2a2"),
    "authors/cassidyjames/posts": (76, "675e8856"),
    "authors/kentcdodds/posts": (212, "2d99580b"),
    "authors/lcolladotor/posts": (125, "e35ca6d7"),
    "authors/philhawksworth/posts": (75, "eef8d8f2"),
    "authors/yanirs/posts": (104, "ccc72489"),
}


@pytest.mark.parametrize("blog", REAL)
def test_real_blogs_load_whole_and_keep_their_ids(real_data, blog, monkeypatch):
    monkeypatch.setenv("BRAIN_NOW", "2027-01-01")
    archive, _, name = blog.partition("/")
    documents = read(real_data(archive) / name)[0]
    posts = sum(not document.is_private for document in documents.values())
    ids = sorted(one.id for one in documents.values())
    assert (posts, digest(" ".join(ids).encode())[:8]) == REAL[blog]
