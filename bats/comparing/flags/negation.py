"""A "not" that came or went."""

import re
from typing import NamedTuple

from bats.comparing.flags.flag import Flag, Rewrite, listed
from bats.comparing.words import Word, Wording, word_set

NEGATIONS = word_set("not n't no never none nobody nothing nowhere neither nor without")
# Words that a rewrite may trade for a negation: "refrain from" for "do not".
NEGATIVE = word_set(
    "absence absent against avoid ban bar barely cease decline deny devoid except exclude exempt fail failure false "
    "few forbid free hardly ignore instead lack little miss neglect omit only prevent prohibit rare rarely rather "
    "refrain refuse reject scarcely seldom stop unless until withhold wrong"
)
_NEGATIVE_FORM = re.compile(
    r"""(?: un(?!der|i[tvfoq]) | non | dis[aeloqs] | contra ) \w*   # but not "under", "unit" or "district"
      | i[lmnr] \w+ (?:[ai]ble|ent|ate|al|ive|ect|id|ly)
      | \w+less
    """,
    re.VERBOSE,
)
REACH = 3  # content words after a negation that it may deny


class _Negation(NamedTuple):
    quote: str
    denied: list[Word]


def changed_negation(rewrite: Rewrite) -> Flag | None:
    """A negation counts if the other text has what it denies. So a clause may go with its "not"."""
    source, output = rewrite.source, rewrite.output
    before, after = _negations(source), _negations(output)
    if len(before) > len(after) and not _has_own_negative(output, source):
        verb, unmatched = "lost", [each for each in before if _is_shared(each, output) and not _stays(each, after)]
    elif len(after) > len(before) and not _has_own_negative(source, output):
        verb, unmatched = "added", [each for each in after if _is_shared(each, source) and not _stays(each, before)]
    else:
        return None
    return Flag("changed negation", f"{verb} {listed(each.quote for each in unmatched)}") if unmatched else None


def _negations(wording: Wording) -> list[_Negation]:
    found = []
    for sentence in wording.sentences:
        words = sentence.words
        for place, word in enumerate(words):
            if word.lower in NEGATIONS and not _is_idiom(words, place):
                following = [each for each in words[place + 1 :] if each.is_content][:REACH]
                denied = following or words[max(place - 2, 0) : place]
                found.append(_Negation(sentence.quote(place - 1, place + 2), denied))
    return found


def _is_idiom(words: list[Word], place: int) -> bool:
    """Such as "not only", "or not", "No. 1", and the second half of "neither ... nor"."""
    after = words[place + 1].lower if place + 1 < len(words) else ""
    if words[place].lower == "not":
        return after in ("only", "just") or words[place - 1].lower == "or"
    return words[place].lower == "nor" or (words[place].text == "No" and after.isdigit())


def _has_own_negative(wording: Wording, other: Wording) -> bool:
    """Whether it has a word such as "unnecessary", which the other may put with a negation."""
    lemmas = {word.lemma for word in other.words}
    return any(_is_negative(word) and word.lemma not in lemmas for word in wording.words)


def _is_negative(word: Word) -> bool:
    return word.lemma in NEGATIVE or bool(_NEGATIVE_FORM.fullmatch(word.lower))


def _is_shared(negation: _Negation, other: Wording) -> bool:
    """Whether the other text has what is denied. "Not easy" may stand for "hard", and "not uncommon" for "common"."""
    if not negation.denied:
        return False
    first, *rest = negation.denied
    if _is_negative(first) and first.lower not in other.text:
        return False
    return other.has(first) or (not first.tag.startswith(("JJ", "RB")) and any(map(other.has, rest)))


def _stays(negation: _Negation, others: list[_Negation]) -> bool:
    return any(word.lemma == negation.denied[0].lemma for other in others for word in other.denied)
