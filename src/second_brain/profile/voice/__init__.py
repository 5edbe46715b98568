"""How the author writes now.

measures    the style of one text, in numbers
echoes      published near-copies of AI drafts, which are not the author's voice
phrases     pet phrases, openers and closers
signature   Unicode bold, the sign-off, and how a text is built
cliches     stock phrases of language models
channels    the `voice` table: recent texts, summed up by channel and language
comparison  where a draft, or today's voice, departs from that
"""

from second_brain.profile.voice.comparison import channel_for, departures
from second_brain.profile.voice.measures import measure

__all__ = ["channel_for", "departures", "measure"]
