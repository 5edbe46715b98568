"""Requests to LinkedIn's Member Data Portability API. The token is used here and nowhere else."""

import os
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import httpx

from second_brain.errors import BrainError

TOKEN = "BRAIN_LINKEDIN_TOKEN"
ADDRESS = "BRAIN_LINKEDIN_URL"
DEFAULT_ADDRESS = "https://api.linkedin.com"
LOOPBACK = ("127.0.0.1", "::1", "localhost")
VERSION = "202312"  # the only one that this product accepts
TIMEOUT_SECONDS = 30.0
WAITS = (1, 2, 4, 8, 16)
LONGEST_WAIT = 60
RESUME = "Run `brain pull` again later, and it will go on from here."
# What a reply says is never shown, as it could repeat the token.
REFUSALS = {
    401: f"LinkedIn refused the token, which may have expired. Put a new one in {TOKEN}.",
    403: "LinkedIn refused access. The app needs the Member Data Portability product, and the "
    "token its scope; both are for members in the EEA and Switzerland.",
    426: f"LinkedIn no longer accepts API version {VERSION}. Upgrade second-brain.",
    429: f"LinkedIn's quota is used up, and resets at 00:00 UTC. {RESUME}",
}

Element = dict[str, Any]


class Api:
    def __init__(self, client: httpx.Client, progress: Callable[[str], None]) -> None:
        self._client = client
        self._progress = progress

    def elements(self, resource: str, **query: str | int) -> list[Element]:
        """One page. It is empty where LinkedIn has no data, which it reports as an error."""
        reply = self._get(resource, query)
        if reply.status_code in (400, 404) and "no data found" in reply.text.lower():
            return []
        if not reply.is_success:
            other = f"LinkedIn answered {reply.status_code}. {RESUME}"
            raise BrainError(REFUSALS.get(reply.status_code, other))
        try:
            return [dict(element) for element in reply.json()["elements"]]
        except (ValueError, LookupError, TypeError):
            raise BrainError(f"LinkedIn's reply could not be read. {RESUME}") from None

    def _get(self, resource: str, query: dict[str, str | int]) -> httpx.Response:
        waits = iter(WAITS)
        while True:
            try:
                reply = self._client.get(f"/rest/{resource}", params=query)
            except httpx.HTTPError as error:
                cause = type(error).__name__
                raise BrainError(f"LinkedIn cannot be reached ({cause}). {RESUME}") from None
            wait = next(waits, None)
            if wait is None or not (reply.status_code == 429 or reply.is_server_error):
                return reply
            asked = reply.headers.get("retry-after", "")
            wait = int(asked) if asked.isdecimal() else wait
            if wait > LONGEST_WAIT:
                return reply
            self._progress(f"LinkedIn is busy; waiting {wait} s")
            time.sleep(wait)


def has_token() -> bool:
    return bool(os.environ.get(TOKEN, "").strip())


@contextmanager
def connect(progress: Callable[[str], None]) -> Iterator[Api]:
    """The address comes from the environment too: brain.toml can be changed by a merge."""
    token = os.environ.get(TOKEN, "").strip()
    if not re.fullmatch(r"[!-~]+", token):
        raise BrainError(f"{TOKEN} does not hold a token. Set it to the token alone.")
    try:
        address = httpx.URL(os.environ.get(ADDRESS) or DEFAULT_ADDRESS)
    except httpx.InvalidURL:
        address = httpx.URL()
    is_encrypted = address.scheme == "https"
    if not is_encrypted and not (address.scheme == "http" and address.host in LOOPBACK):
        raise BrainError(f"{ADDRESS} must start with https://, as the token is sent there.")
    with httpx.Client(
        base_url=address,
        headers={"Authorization": f"Bearer {token}", "Linkedin-Version": VERSION},
        timeout=TIMEOUT_SECONDS,
        follow_redirects=False,
        trust_env=is_encrypted,  # a proxy could read a plain request
    ) as client:
        yield Api(client, progress)
