"""The English in which people state a rule: words that only frame it, and words that are values."""

import re

FRAMING = """
always never not no don doesn only every each please ok okay yes thanks thank sure fine welcome
prefer prefers preferred preference want wants wanted like likes rather instead than over
decide decided decision choose chose chosen agreed switch switched switching move moved migrated
now again anymore longer forward going days currently called actually
use uses used using keep keeps kept store stores stored live lives go goes run runs running
get gets put make makes made done take takes took let lets need needs follow follows
write writes writing written build builds built send sends sent handle handles handled
manage managed through via up out off under per most least within around more less one own new whole
user project repo repository codebase code everything everywhere things
"""
"""They say nothing of a rule's subject."""

SCALES = """
day: monday tuesday wednesday thursday friday saturday sunday weekend
month: january february march april june july august september october november december
time of day: morning noon/midday afternoon evening night/midnight
language: english german french spanish italian portuguese dutch polish russian japanese chinese
colour: red green blue yellow orange purple pink grey/gray
shade: dark light
indentation: tabs spaces
case: uppercase/upper-case lowercase/lower-case camelcase pascalcase snake_case/snake-case \
    kebab-case
length: short/brief/briefly/concise/terse/succinct/minimal/shorter \
    long/detail/detailed/thorough/thoroughly/verbose/longer
size: small/tiny/smaller big/large/larger
order: first/before/beforehand after/afterwards
speed: slow/slowly fast/quick/quickly
means: manual/manually/hand automatic/automatically/automated/generated
duty: optional required/mandatory
tone: formal/formally/professional/serious casual/informal/friendly/playful
number: single double
plurality: singular plural
reference: relative absolute
audience: public private
place: remote/remotely/home office/onsite
timing: synchronous asynchronous
strictness: strict/strictly lenient/loose/relaxed
layout: horizontal/horizontally vertical/vertically
direction: ascending descending
voice: active passive
format: json yaml toml xml csv plain
units: metric imperial
extent: inline separate
sharing: shared dedicated
side: server-side client-side
state: enabled/enable disabled/disable
permission: allowed/allow/permitted forbidden/forbid/banned/ban
"""
"""Words of one line exclude each other, apart from those that `/` joins."""

SHORT_FORMS = """
pr:pull_request prs:pull_requests docs:documentation repo:repository repos:repositories
db:database deps:dependencies config:configuration prod:production env:environment
auth:authentication 2fa:two-factor cli:command_line e2e:end-to-end regex:regular_expression
regexes:regular_expressions js:JavaScript ts:TypeScript py:Python k8s:Kubernetes w/:with
"""
LONG_FORMS = dict(pair.replace("_", " ").split(":") for pair in SHORT_FORMS.split())

NUMBERS = "two three four five six seven eight nine ten eleven twelve"
LARGE_NUMBERS = {"fifteen": "15", "twenty": "20", "thirty": "30", "fifty": "50", "hundred": "100"}
PERIODS = {"hourly": "hour", "daily": "day", "nightly": "day", "weekly": "week"} | {
    "fortnightly": "fortnight",
    "monthly": "month",
    "quarterly": "quarter",
    "yearly": "year",
    "annually": "year",
}
NO_NAMES = "i api apis ci cli clis ui url urls id ids pr prs qa db pdf pdfs sql http dns sms ok ai"
"""Written with capitals, but they name a subject and not a choice."""
WHOLE_PRODUCT = "app application service system product main primary data all development"
"""A tool that is chosen for one of these is chosen for nothing in particular."""
REQUESTING = "app file add change fix continue proceed"
"""They say nothing of a prompt's subject."""


def spelled_out(text: str) -> str:
    """With "pull request" for "PR", and so on. A file's name stays as it is."""
    whole_word = r"(?<![\w./-])\w+(?:/(?!\w)|(?![\w/-]|\.\w))"
    return re.sub(whole_word, lambda word: LONG_FORMS.get(word[0].lower(), word[0]), text)
