"""The id inside a LinkedIn link, and the time inside the id."""

import re
from datetime import datetime, timedelta
from typing import NamedTuple
from urllib.parse import unquote

URN = re.compile(
    r"(?:urn:li:|[-_])(share|ugcPost|groupPost|activity|article)[:-](?:\d+-(?=\d{15}))?(\d{6,20})",
    re.IGNORECASE,
)
UNIX_EPOCH = datetime(1970, 1, 1)
FIRST_TIMED_ID = 2**62  # earlier ids were counters


class Urn(NamedTuple):
    kind: str
    number: int

    @property
    def time(self) -> datetime | None:
        if not FIRST_TIMED_ID <= self.number < 2**64:
            return None
        return UNIX_EPOCH + timedelta(milliseconds=self.number >> 22)


def parse_urn(link: str) -> Urn | None:
    found = URN.findall(unquote(link).partition("?")[0])
    return Urn(found[-1][0].lower(), int(found[-1][1])) if found else None
