"""Normalising characters: lookalikes get one standard form, and invisible characters are removed."""

import re
import unicodedata

from bats.files.documents.draft import Draft
from bats.text.word import ADDRESS

_LOOKALIKES = {
    "'": "‘’‚‛ʼ′´＇",
    '"': "“”„‟″«»＂",
    "-": "\u2010\u2011",
    "—": "―⸺⸻",
    "...": "…",
    " ": "\t\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f\u3000",
    "\n": "\r\v\f\x1c\x1d\x1e\x85\u2028",
    # A true bullet starts an item wherever it stands. Word's own are in the private use area.
    "\n\n": "\u2029•‣⁃◦▪▫●■\uf0a7\uf0b7\uf0d8\uf0fc",
}
_STANDARD = {odd: usual for usual, odd_ones in _LOOKALIKES.items() for odd in odd_ones}
_STYLED = "ĲĳſﬀﬁﬂﬃﬄﬅﬆＡ-Ｚａ-ｚ０-９\U0001d400-\U0001d7ff"
_UNUSUAL = re.compile(f"[{''.join(_STANDARD)}{_STYLED}]")
_UNCOMMON = re.compile(r"[^\n -~‘’“”–—…£€°À-ž]")
# Joiners, selectors and tags are invisible too, but within an emoji they choose its picture.
_EMOJI = r"[0-9#*]\ufe0f?\u20e3|[\u2190-\u2bff\U0001f000-\U0001faff][\ufe0f\u200d\U000e0020-\U000e007f]++"
_INVISIBLE = re.compile(
    rf"(?P<emoji>{_EMOJI})|\r(?=\n)|\xad|\x1b\[[0-9;]*+[A-Za-z]"
    r"|[\x00-\x08\x0e-\x1b\x1f\x7f-\x84\x86-\x9f\u034f\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u206f"
    r"\ud800-\udfff\ufe00-\ufe0f\ufeff\ufff9-\ufffc\ufffe\U000e0000-\U000e01ef]"
)
# A soft hyphen at which a line broke. Copying leaves a line end or a space beside it.
_USED_SOFT_HYPHEN = re.compile(r"(?<=\w)(?:-?\xad *+\r?\n\s{0,80}+|\r?\n\xad\s{0,80}+(?=[a-z])|\xad (?=[a-z]))")
_ACCENTED = re.compile(r"\w[\u0300-\u036f]{1,4}")

_SPARE_SPACE = re.compile(r" (?:(?<![^ \n] ) *+|(?=\n|\Z))")
_DASH = re.compile(rf"(?=[—-]| [—-]|[hfwHFW][tTwW])(?:{ADDRESS}|(?P<dash> ?(?:—|--)[—-]*+ ?))")


def standardise_characters(draft: Draft) -> None:
    """Straighten quotes, compose accents, expand ligatures, and remove invisible characters."""
    if draft.text.isascii() and draft.text.replace("\n", "").isprintable():
        return
    if _UNCOMMON.search(draft.text):  # a quick test, which spares most texts two slow ones
        draft.sub(_USED_SOFT_HYPHEN, "")
        draft.sub(_INVISIBLE, lambda found: found["emoji"] or "")
    draft.sub(_UNUSUAL, lambda odd: _STANDARD.get(odd[0]) or unicodedata.normalize("NFKC", odd[0]))
    if not unicodedata.is_normalized("NFC", draft.text):
        draft.sub(_ACCENTED, lambda letter: unicodedata.normalize("NFC", letter[0]))


def standardise_spacing(draft: Draft) -> None:
    """Collapse repeated spaces, and write each long dash as an em dash with one space on each side."""
    if "—" in draft.text or "--" in draft.text:
        draft.sub(_DASH, lambda found: " — " if found["dash"] else found[0])
    if "  " in draft.text or "\n " in draft.text or draft.text.startswith(" "):
        draft.sub(_SPARE_SPACE, "")
