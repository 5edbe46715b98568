import pytest

from second_brain.storage.paths import given_path

TYPO = "~Documents/Notes"


@pytest.mark.parametrize(
    "words", [("status", "--dir"), ("init", "--dir"), ("backup",), ("restore",), ("check",)]
)
def test_a_missing_slash_after_the_tilde_is_named(home, brain, words):
    done = brain(*words, TYPO)
    assert done.status == 1
    assert done.err.endswith("Did you mean ~/Documents/Notes?\n")


def test_so_it_is_in_the_environment_and_the_settings(home, brain, monkeypatch, tmp_path):
    home.settings.write_text(f'[vault]\nfolders = ["{TYPO}"]\n')
    assert "brain.toml: vault.folders: ~Documents" in brain("search", "fern").err
    assert brain("backup", tmp_path).status == 0
    monkeypatch.setenv("BRAIN_DIR", TYPO)
    assert "~/Documents/Notes" in brain("status").err


def test_a_name_may_really_start_with_a_tilde(tmp_path):
    (tmp_path / "~Documents").mkdir()
    assert given_path(TYPO, tmp_path) == tmp_path / TYPO


def test_a_looping_link_is_one_line(brain, tmp_path):
    (tmp_path / "loop").symlink_to("loop")
    done = brain("status", "--dir", tmp_path / "loop")
    assert (done.status, done.err.count("\n")) == (1, 1)


@pytest.mark.parametrize("target", ["stick", "stick/", "stick/b.zip", "media/stick/", "v1.0/"])
def test_a_backup_invents_no_folder(home, brain, tmp_path, target):
    done = brain("backup", f"{tmp_path}/{target}")
    assert (done.status, "There is no folder" in done.err) == (1, True)
    assert list(tmp_path.iterdir()) == [home.root]


def test_nor_does_a_restore(home, brain, tmp_path):
    assert brain("backup", tmp_path / "b.zip").status == 0
    assert brain("restore", tmp_path / "b.zip", "--dir", tmp_path / "disk" / "brain").status == 1
    assert not (tmp_path / "disk").exists()
