"""Credentials, against git's own HTTP server on loopback."""

import os
import shutil
import subprocess
import threading
from base64 import b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from second_brain.storage import files
from second_brain.storage.git import git
from second_brain.storage.home import Home
from second_brain.storage.layout import lay_out

TOKEN = "made-up-token-0123456789abcdef"
BASIC = b64encode(f"x-access-token:{TOKEN}".encode()).decode()
SECRETS = (TOKEN, BASIC, b64encode(TOKEN.encode()).decode())


class GitHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        given = self.headers.get("Authorization")
        self.server.seen.append((self.path, given))
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        path, _, query = self.path.partition("?")
        if path.startswith("/moved/"):
            return self.reply(302, {"Location": self.path.replace("/moved/", "/mara/")})
        if path.startswith("/echo/"):
            return self.reply(500, {"Content-Type": "text/plain"}, f"{given} {TOKEN}".encode())
        if given != f"Basic {BASIC}":
            return self.reply(401, {"WWW-Authenticate": 'Basic realm="git"'})
        env = {
            "PATH": os.environ["PATH"],
            "GIT_PROJECT_ROOT": str(self.server.root),
            "GIT_HTTP_EXPORT_ALL": "1",
            "REMOTE_USER": "mara",
            "REQUEST_METHOD": self.command,
            "PATH_INFO": path,
            "QUERY_STRING": query,
            "CONTENT_TYPE": self.headers.get("Content-Type", ""),
        }
        done = subprocess.run(["git", "http-backend"], input=body, env=env, capture_output=True)
        head, _, content = done.stdout.partition(b"\r\n\r\n")
        headers = dict(line.split(": ", 1) for line in head.decode().splitlines())
        return self.reply(int(headers.pop("Status", "200")[:3]), headers, content)

    do_POST = do_GET

    def reply(self, status, headers, content=b""):
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(content)}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), GitHandler) as server:
        server.root, server.seen = tmp_path / "server", []
        server.url = f"http://127.0.0.1:{server.server_port}"
        git(tmp_path, "init", "--quiet", "--bare", "server/mara/brain.git")
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("BRAIN_DIR", str(tmp_path / "desk"))
        monkeypatch.setenv("BRAIN_GIT_HOST", server.url)
        monkeypatch.setenv("BRAIN_REPO", "mara/brain")
        monkeypatch.setenv("BRAIN_GIT_TOKEN", TOKEN)
        yield server
        server.shutdown()


def script(path, text):
    files.write(path, f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)
    return path


def test_the_token_works_and_is_in_no_file_argument_trace_or_hook(
    server, brain, tmp_path, monkeypatch
):
    script(tmp_path / "bin/git", f'echo "$@" >> {tmp_path}/argv; exec {shutil.which("git")} "$@"')
    monkeypatch.setenv("PATH", f"{tmp_path}/bin:{os.environ['PATH']}")
    for hook in ("pre-commit", "pre-push", "reference-transaction"):
        script(tmp_path / "hooks" / hook, f"env >> {tmp_path}/hooked")
    git(tmp_path, "config", "--global", "core.hooksPath", str(tmp_path / "hooks"))
    for name in ("GIT_TRACE", "GIT_TRACE_CURL", "GIT_TRACE2_EVENT"):
        monkeypatch.setenv(name, str(tmp_path / name))
    monkeypatch.setenv("GIT_TRACE_REDACT", "0")
    monkeypatch.setenv("GIT_TRACE2_CONFIG_PARAMS", "http.*")
    monkeypatch.setenv("GIT_TRACE2_ENV_VARS", "BRAIN_GIT_TOKEN")
    files.write(tmp_path / "hooks" / "README", "")

    assert brain("capture", "herons").status == 0
    pushed = brain("commit")
    assert f"Pushed to {server.url}/mara/brain.git" in pushed.out
    monkeypatch.setenv("BRAIN_DIR", str(tmp_path / "laptop"))
    assert len(brain("search", "herons", "--json").json) == 1

    assert "push" in (tmp_path / "argv").read_text()
    assert "PATH=" in (tmp_path / "hooked").read_text()
    for path in filter(lambda path: path.is_file(), tmp_path.rglob("*")):
        assert not any(secret.encode() in path.read_bytes() for secret in SECRETS), path


def test_the_credential_helper_is_the_default(server, brain, tmp_path, monkeypatch):
    monkeypatch.delenv("BRAIN_GIT_TOKEN")
    helper = script(tmp_path / "helper", f"echo username=x-access-token; echo password={TOKEN}")
    git(tmp_path, "config", "--global", "credential.helper", str(helper))
    assert brain("commit", "--json").json["is_pushed"]


@pytest.mark.parametrize("token", ["", "a-wrong-token"])
def test_git_never_prompts(server, brain, tmp_path, monkeypatch, token):
    monkeypatch.setenv("BRAIN_GIT_TOKEN", token)
    asker = script(tmp_path / "ask", f"touch {tmp_path}/asked")
    monkeypatch.setenv("GIT_ASKPASS", str(asker))
    git(tmp_path, "config", "--global", "core.askPass", str(asker))
    result = brain("commit")
    assert result.status == 1
    assert "refused the credentials" in result.err
    assert result.err.count("\n") == 1
    assert not (tmp_path / "asked").exists()


def test_the_token_goes_to_no_other_remote(server, brain, tmp_path):
    lay_out(other := Home(tmp_path / "other"))
    git(other.root, "remote", "add", "origin", f"{server.url}/someone/else.git")
    assert brain("commit", "--dir", other.root).status == 1
    assert {given for _, given in server.seen} == {None}


def test_without_the_setting_the_token_is_for_the_brains_own_remote(server, brain, monkeypatch):
    brain("commit")
    monkeypatch.delenv("BRAIN_REPO")
    brain("capture", "more")
    assert brain("commit", "--json").json["is_pushed"]


def test_the_token_follows_no_redirect(server, brain, monkeypatch):
    monkeypatch.setenv("BRAIN_REPO", "moved/brain")
    assert "redirects" in brain("commit").err
    assert all(path.startswith("/moved/") for path, _ in server.seen)


def test_a_server_that_repeats_the_token_does_not_put_it_in_the_error(server, brain, monkeypatch):
    monkeypatch.setenv("BRAIN_REPO", "echo/brain")
    error = brain("commit").err
    assert "Basic *** ***" in error
    assert not any(secret in error for secret in SECRETS)


def test_a_password_in_the_address_is_refused_unshown(server, brain, monkeypatch):
    monkeypatch.setenv("BRAIN_REPO", server.url.replace("//", "//mara:hunter2@") + "/mara/brain")
    error = brain("commit").err
    assert "BRAIN_GIT_TOKEN" in error
    assert "hunter2" not in error
    assert not server.seen
