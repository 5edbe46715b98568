"""What every request passes first: the Host and Origin checks, the size limit, safe headers."""

from collections.abc import Collection
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from brain_app.web.refusals import RefusedError

MAX_BODY = 1024 * 1024
STREAMED = "/api/uploads"
"""Its body is read only once the key is checked, and goes to disk within the importer's limits."""
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; "
    "img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'"
)
SAFE_HEADERS = [
    (b"content-security-policy", POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"no-referrer"),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"cross-origin-opener-policy", b"same-origin"),
]


class Guard:
    """Lets in only requests for this server's own names, from its own pages or from no page.

    A hostile page can point its own domain at this machine, but cannot make the browser send
    another name as Host. `names` are the hosts allowed besides loopback; `any_address` adds every
    IP address, for a server that listens on all of them.
    """

    def __init__(self, app: ASGIApp, names: Collection[str], any_address: bool) -> None:
        self._app = app
        self._names = {"localhost", *(name.lower() for name in names)}
        self._any_address = any_address

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        caching = b"no-store" if scope["path"].startswith("/api") else b"no-cache"

        async def send_safely(message: Message) -> None:
            if message["type"] == "http.response.start":
                added = [*SAFE_HEADERS, (b"cache-control", caching)]
                message["headers"] = [*message.get("headers", ()), *added]
            await send(message)

        try:
            self._check(headers := Headers(scope=scope))
            pending = [] if scope["path"] == STREAMED else [await _read_body(headers, receive)]
        except RefusedError as refusal:
            return await refusal.response()(scope, receive, send_safely)

        async def replay() -> Message:
            return pending.pop() if pending else await receive()

        # `?scope=&tag=`, as a form or a script sends them, are filters that were not filled in.
        filled = [pair for pair in scope["query_string"].split(b"&") if pair.partition(b"=")[2]]
        return await self._app({**scope, "query_string": b"&".join(filled)}, replay, send_safely)

    def _check(self, headers: Headers) -> None:
        host = headers.get("host", "").lower()
        if not self._is_own(host):
            remedy = "Use the address that `brain serve` printed, or add --allow-host."
            raise RefusedError(403, "bad_host", f"Host is not this server's name. {remedy}", "Host")
        origin = headers.get("origin")
        if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}"):
            raise RefusedError(403, "bad_origin", "Origin is another site's page.", "Origin")

    def _is_own(self, host: str) -> bool:
        try:
            parts = urlsplit(f"//{host}")
            if parts.netloc != host or parts.username is not None:
                return False
            name = parts.hostname or ""
            return name in self._names or ip_address(name).is_loopback or self._any_address
        except ValueError:
            return False


async def _read_body(headers: Headers, receive: Receive) -> Message:
    """The whole body as one message. A chunked one has no length to check beforehand."""
    length = headers.get("content-length", "")
    if length.isdecimal() and int(length) > MAX_BODY:
        raise _too_large()
    body = bytearray()
    while (message := await receive())["type"] == "http.request":
        body += message.get("body", b"")
        if len(body) > MAX_BODY:
            raise _too_large()
        if not message.get("more_body"):
            return {"type": "http.request", "body": bytes(body)}
    return message


def _too_large() -> RefusedError:
    detail = "The body is over 1 MiB. Put long material in a file, and send its path."
    return RefusedError(413, "too_large", detail, "body")
