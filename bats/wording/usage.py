"""How often a word is used as each part of speech."""

import numpy as np

from bats.measuring import ParsedTexts


def usage_share(texts: ParsedTexts, word: str, role: str, unlisted: float = 0) -> float:
    """The share of a word's uses that are as a "noun", "verb", "adj" or "adv"."""
    share = texts.lexicon("usage").lookup([f"{word} {role}"])[0]
    return unlisted if np.isnan(share) else float(share)
