import json
import shutil
import subprocess

import pytest

from second_brain.project.show import loaded_text


def test_init_commits_under_thirty_lines_and_keeps_what_was_there(bare):
    bare.write("AGENTS.md", "# Ours\r\nBe kind.")
    bare.commit()
    assert "Stack: Python" in bare("init").out
    bare.capture("A note")
    bare.git("add", "-A")
    added = [line.split() for line in bare.git("diff", "--cached", "--numstat").splitlines()]
    assert sum(int(count) for count, _, _ in added) < 30
    assert not any(name.startswith((".brain", ".claude")) for _, _, name in added)
    assert bare.read("AGENTS.md").startswith("# Ours\r\nBe kind.\r\n\r\n## Project brain\r\n")


def test_init_refuses_a_second_time(repo):
    again = repo("init")
    assert (again.status, "already has" in again.err) == (1, True)


def test_init_writes_through_a_linked_agents_file(bare):
    bare.write("CLAUDE.md", "Ours\n")
    (bare.root / "AGENTS.md").symlink_to("CLAUDE.md")
    bare("init")
    assert (bare.root / "AGENTS.md").is_symlink()
    assert "Project brain" in bare.read("CLAUDE.md")


def test_hooks_are_installed_beside_those_that_exist(bare):
    ours = {"hooks": [{"type": "command", "command": "echo bye"}]}
    bare.write(".claude/settings.local.json", json.dumps({"hooks": {"SessionEnd": [ours]}}))
    bare.write(".git/hooks/pre-commit", "#!/bin/sh\nexec echo theirs\n")
    (bare.root / ".git/hooks/pre-commit").chmod(0o755)
    bare("init")
    first, second = json.loads(bare.read(".claude/settings.local.json"))["hooks"]["SessionEnd"]
    assert first == ours
    assert "project hook session-end" in second["hooks"][0]["command"]
    bare.add("docs/gotchas.md", "- See @orders.Gone\n")
    bare.git("add", "-A")
    done = subprocess.run(["git", "commit", "-m", "x"], capture_output=True, text=True, check=True)
    assert "theirs" in done.stderr
    assert "@orders.Gone is broken" in done.stderr


def test_a_hook_in_another_language_is_left_alone(bare):
    bare.write(".git/hooks/pre-commit", "#!/usr/bin/env python3\n")
    bare("init")
    assert bare.read(".git/hooks/pre-commit") == "#!/usr/bin/env python3\n"
    assert "project hook commit" in bare.read(".git/hooks/post-commit")


def test_an_adr_folder_is_adopted_only_when_asked(bare):
    bare.write("doc/adr/0001-floats.md", "# 1. Floats\n")
    assert "did not adopt" in bare("init").out
    assert (bare.root / "docs/decisions.md").exists()


def test_an_adopted_folder_is_checked_and_added_to_in_a_clone(bare):
    bare.write("doc/adr/0001-a.md", "# 1. Floats\n\n## Status\n\nAccepted\n\nSee @orders.Gone.\n")
    bare.write("doc/adr/0002-b.md", "# 2. Old\n\n## Status\n\nSuperseded by 1\n\n@orders.Old\n")
    bare("init", "--adopt")
    shutil.rmtree(bare.root / ".brain")
    assert [(one["file"], one["line"]) for one in bare.findings()] == [("doc/adr/0001-a.md", 7)]
    done = bare.promote(bare.statement, "decision", options=["--supersedes", "1"])
    assert "doc/adr/0003-integer-cents.md" in done.out
    assert bare.findings() == []
    assert not (bare.root / "docs/decisions.md").exists()


def test_an_adopted_file_keeps_its_text(bare):
    bare.write("DECISIONS.md", "# Log\n\n## ADR-007 Use SQLite\nIt is enough.\n")
    bare("init", "--adopt")
    bare.promote(bare.statement, "decision")
    assert "It is enough.\n\n## D8: integer cents" in bare.read("DECISIONS.md")
    assert "ADR-007 Use SQLite (DECISIONS.md:3): It is enough." in bare("show").out


def test_changed_settings_reach_a_fresh_clone(repo, tmp_path, monkeypatch):
    repo.git("mv", "docs/gotchas.md", "TRAPS.md")
    repo.replace(".brain/config.yaml", "docs/gotchas.md", "TRAPS.md")
    repo.replace(".brain/config.yaml", "gotchas: 20", "gotchas: 1")
    repo.add("TRAPS.md", "- One\n- Two\n")
    assert "AGENTS.md" in repo("check").err
    repo.commit()
    repo.git("clone", "-q", ".", str(tmp_path / "clone"))
    monkeypatch.chdir(tmp_path / "clone" / "shop")
    assert repo("check", "--ci").status == 1
    assert [(one["file"], one["kind"]) for one in repo.findings()] == [("TRAPS.md", "cap")]
    assert "- Two" in repo("show").out
    assert not (tmp_path / "clone" / ".brain").exists()


def test_a_teammates_settings_win_over_an_untouched_config(repo):
    repo.replace("AGENTS.md", '"format": 1', '"format": 1, "caps.gotchas": 5')
    repo("check")
    assert '"caps.gotchas": 5' in repo.read("AGENTS.md")
    assert "gotchas: 5" in repo.read(".brain/config.yaml")


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        ("caps: {gotchas: many}", "caps.gotchas"),
        ("caps: {gotcha: 3}", "no setting"),
        ("format: 2", "Upgrade"),
        ("paths: [", "not valid YAML"),
        ("paths: {gotchas: ../elsewhere.md}", "outside the repository"),
    ],
)
def test_bad_settings_fail_with_their_cause(repo, config, cause):
    repo.write(".brain/config.yaml", config)
    result = repo("check", "--ci")
    assert (result.status, cause in result.err) == (1, True)
    assert repo.git("status", "--short") == ""


def test_deleting_the_files_removes_the_feature_but_moving_them_fails(repo):
    shutil.rmtree(repo.root / ".brain")
    repo.git("mv", "docs", "manual")
    assert repo("check", "--ci").status == 1
    repo.git("rm", "-rqf", "manual")
    assert "no project brain" in repo("check", "--ci").out
    assert repo("init").status == 0
    assert repo.read("AGENTS.md").count("## Project brain") == 1


@pytest.mark.parametrize(
    "words", ["capture x", "staged", "drop x", "promote x --to doc", "check --ci", "show"]
)
def test_without_a_project_brain_commands_say_so(bare, words):
    result = bare(*words.split())
    assert (result.status, "no project brain" in result.out) == (0, True)
    assert loaded_text(bare.root) is None
    assert not (bare.root / ".brain").exists()


def test_show_prints_what_is_loaded_with_its_size(repo):
    repo.promote("Money is in cents", "convention", "@orders.Order")
    repo.capture("Only staged")
    shown = repo("show", "--json").json
    assert shown["text"] == loaded_text(repo.root / "shop")
    assert "Money is in cents" in shown["text"]
    assert "Only staged" not in shown["text"]
    assert f"{shown['lines']} lines, about {shown['tokens']} tokens" in repo("show").out
