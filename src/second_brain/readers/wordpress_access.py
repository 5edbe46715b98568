"""What hides a WordPress post, or a part of one, though its status is `publish`."""

import re
from collections.abc import Iterable

from second_brain.readers.audience import EVERYONE, PAYWALLED, Audience

# Custom fields of Jetpack, Restrict Content, Members, Ultimate Member, WP-Members, s2Member,
# Patreon, Memberful and Leaky Paywall, and the words that other plugins use for the same.
ACCESS_FIELD = re.compile(
    r"paywall|restrict|(?:members?|subscribers?)[_-]only|paid_content|premium_(?:content|post)"
    r"|(?:access|subscription|membership|rcp_?user|patreon)[_-]?(?:level|role)"
    r"|^(?:_jetpack_newsletter_(?:access|tier_id)|_is_paid|_wpmem_(?:block|products)"
    r"|_um_accessible|s2member_ccaps_req|memberful_(?:acl|available_to_any\w+))$",
    re.IGNORECASE,
)
# A plugin saves these on every post, restricted or not.
WORDING_FIELD = re.compile(r"message|redirect|excerpt|teaser|restrict_by_custom", re.IGNORECASE)
OPEN_VALUES = {
    *("", "0", "no", "false", "off", "none", "all", "everybody", "everyone", "public"),
    *("unrestricted", "a:0:{}", "b:0;", "n;", "[]", 'a:1:{i:0;s:3:"all";}'),
}
# Ultimate Member keeps its settings in one serialised array. 0 is everyone, and 1 the logged out.
ULTIMATE_MEMBER_OPEN = re.compile(
    r'"_um_custom_access_settings";(?:[bi]:0|s:\d:"0?")|"_um_accessible";(?:i:[01]|s:1:"[01]")'
)
GATED_BLOCK = re.compile(
    r"<!--\s+wp:(?:premium-content/|pmpro/membership|memberpress/protected|[\w/-]{0,60}"
    r"(?:paywall|restrict|members-only))"
    r'|"(?:blockVisibility":\s*false|hideBlock":\s*true|um_is_restrict":\s*true'
    r'|visibilityByRole":\s*"(?!public|logged-out))'
)
# By the closing tag, since "[private]" is prose too.
GATED_SHORTCODE = re.compile(
    r"\[/(?:[\w-]{0,30}(?:restrict|member|subscriber|private|protect|premium|paywall|logged_?in"
    r"|locker|password)[\w-]{0,30}|mepr[\w-]{1,30}|_*s2If|access|hide|hidden|um_show_content"
    r"|content_control|patreon_content|ihc-hide-content|is_paid|ppwp)\](?!\])",
    re.IGNORECASE,
)
# MemberPress, WooCommerce Memberships, Paid Memberships Pro and rules on categories keep who may
# read a post apart from the post.
SITE_RULES = re.compile(
    r"post_type>(?:<!\[CDATA\[)?(?:memberpressrule|wc_membership_plan)\b"
    r"|meta_key>(?:<!\[CDATA\[)?rcp_restricted_meta\b"
    r"|encoded>(?:<!\[CDATA\[)?(?:<!-- wp:shortcode -->\s*)?\[pmpro_(?:checkout|levels)\b"
    r"|<!-- wp:pmpro/(?:checkout|levels)-page"
)
RULES_ELSEWHERE = Audience(
    False,
    "of a site whose membership plugin does not export who may read each; "
    "`brain pull` its feed for the public ones",
)
HIDDEN = Audience(False, "that a plugin restricts")


def site_audience(xml: str) -> Audience:
    return RULES_ELSEWHERE if SITE_RULES.search(xml) else EVERYONE


def post_audience(content: str, fields: Iterable[tuple[str, str]]) -> Audience:
    if GATED_BLOCK.search(content) or GATED_SHORTCODE.search(content):
        return PAYWALLED
    return HIDDEN if any(_restricts(key, value) for key, value in fields) else EVERYONE


def _restricts(key: str, value: str) -> bool:
    if not ACCESS_FIELD.search(key) or WORDING_FIELD.search(key):
        return False
    return value.lower() not in OPEN_VALUES and not ULTIMATE_MEMBER_OPEN.search(value)
