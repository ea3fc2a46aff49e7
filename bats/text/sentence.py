"""Where the sentences of a paragraph end."""

import re
from collections.abc import Iterator

from bats.text import english
from bats.text.limits import MAX_SENTENCE_CHARACTERS, MAX_SENTENCE_WORDS, MAX_UNBROKEN_CHARACTERS
from bats.text.word import WORD

_STOPS = ".!?‼⁇⁈⁉‽।॥؟۔։።。！？"
_UNSPACED_STOPS = "。！？"
STOP = re.compile(
    rf"""(?P<stop>[{_STOPS}][{_STOPS}]*+)(?P<closers>["')\]}}*_」』）]*+)"""
    r"(?:\[\w{1,3}\]|[¹²³⁰⁴-⁹†])*+"  # footnote marks
)
_LAST_WORDS = re.compile(r"(?:([^\W\d_]++)\.? )?(?<![\w'°/])(?:\d++|(?<=\W)|^)((?:[^\W\d_]++\.)*[^\W\d_]++)$")
_NEXT_WORD = re.compile(r"([\W_]{0,12}+)([^\W_]{0,30}+)(\.?)")
_DOTTED = re.compile(r"(?:[a-z]{1,2}\.)+[a-z]|(?:[a-z]\.)+[a-z]{2}|m\.phil|d\.phil")
_NO_VOWEL = re.compile(r"[b-df-hj-np-tv-xz]{2,5}")
_NUMBER = re.compile(r"[a-z]?\d.*|[ivx]{2,}|[b-hj-z]")
_ITEM_NUMBER = re.compile(r"(?:^|.*: )\d{1,2}")
_SPEECH_TAG = re.compile(rf"(?: [\w'.-]++){{0,3}}? (?:{'|'.join(sorted(english.SPEECH_VERBS))})\b", re.I)
_UNITS = {"ft", "ms", "m", "g", "t", "l"}
_EXCLAIMED = {"yahoo", "jeopardy", "oh", "ah", "alas"}
_ABBREVIATIONS = english.NEVER_LAST | english.BEFORE_NAME | english.OFTEN_LAST | english.BEFORE_NUMBER
_UNBROKEN = re.compile(rf"(?<![^ ])[^ ]{{{MAX_UNBROKEN_CHARACTERS}}}(?=[^ ])")
_CONTEXT = 40  # characters looked at before a stop, so that each decision takes constant time


def sentence_spans(paragraph: str, caseless: bool) -> list[tuple[int, int]]:
    """The start and end of each sentence. In a `caseless` text, all in one case, capitals tell nothing."""
    paragraph = paragraph.rstrip(" ")
    spans = []
    start = 0
    for stop in STOP.finditer(paragraph):
        end = stop.end()
        if paragraph.startswith(" ", end):
            if _ends_sentence(stop, start, caseless):
                spans.append((start, end))
                start = end + 1
        elif stop["stop"][-1] in _UNSPACED_STOPS:
            spans.append((start, end))
            start = end
    spans.append((start, len(paragraph)))
    if len(paragraph) > MAX_UNBROKEN_CHARACTERS:
        spans = [part for span in spans for part in _capped(paragraph, *span)]
    return [span for span in spans if WORD.search(paragraph, *span)]


def _ends_sentence(stop: re.Match[str], start: int, caseless: bool) -> bool:
    """Whether this match of `STOP`, with a space after it, ends the sentence that began at `start`."""
    text, mark = stop.string, stop["stop"]
    before = text[max(start, stop.start() - _CONTEXT) : stop.start()]
    following = _NEXT_WORD.match(text, stop.end())
    assert following
    gap, word, dot = following.groups()
    capital = not caseless and word[:1].isalpha() and not word.islower()
    if capital and word != "I":
        opens = word.lower() in english.OPENERS and not word[1:].isupper() and not (dot and len(word) == 1)
    else:
        opens = (caseless or capital) and word.lower() in english.SURE_OPENERS and not dot

    if stop["closers"] and _is_speech_tag(stop, word, caseless):
        return False
    if mark.endswith("..") and len(mark) > 2:
        return not before.endswith(("[", "(")) and (len(mark) == 4 or ((opens or capital) and word != "I"))
    if mark != ".":
        if stop["closers"]:
            return capital or opens or (caseless and (gap != " " or word.lower() not in english.CONTINUING))
        if caseless:
            return before.rpartition(" ")[2].lower().lstrip("\"'(") not in _EXCLAIMED
        if mark == "!" and before.endswith(("Yahoo", "Jeopardy")):
            return opens
        return not word.islower() or word in english.SURE_OPENERS or mark not in "!?" or text[start].islower()

    last = before.rpartition(" ")[2].lower()
    if last.isalpha() and len(last) > 5 and last not in _ABBREVIATIONS:
        return True
    if last.isdigit():
        return not _ITEM_NUMBER.fullmatch(before) or (":" in before and last != "1")
    ending = _abbreviation_ends(before, word.lower(), capital, opens)
    if ending is None:
        return not (_NO_VOWEL.fullmatch(last) and before[-1].islower() and word.islower() and not caseless)
    if stop["closers"]:
        return opens or (capital and '"' in stop["closers"])
    # "At 5 p.m." and "In the U.S." only introduce a sentence.
    so_far = before.lower().split()
    return ending and not (len(so_far) <= 4 and len(before) < _CONTEXT and so_far[0] in english.PREPOSITIONS)


def _is_speech_tag(stop: re.Match[str], word: str, caseless: bool) -> bool:
    """Whether a quotation is followed by the likes of `she asked` or `said Tom`."""
    if not stop["closers"].endswith(('"', "'")):
        return False
    if not caseless and word.islower():
        return bool(_SPEECH_TAG.match(stop.string, stop.end()))
    if stop["stop"] == "." or (not caseless and word.lower() in english.OPENERS - {"i", "mr", "mrs", "ms", "dr"}):
        return False
    return bool(_SPEECH_TAG.match(stop.string, stop.end()))


def _abbreviation_ends(before: str, following: str, capital: bool, opens: bool) -> bool | None:
    """Whether the abbreviation that `before` ends in also ends the sentence. None if there is none."""
    found = _LAST_WORDS.search(" ".join(before.rsplit(" ", 2)[-2:]))
    if not found:
        return None
    previous, last = found[1] or "", found[2].lower()
    if last in english.NEVER_LAST:
        return False
    if last in english.BEFORE_NUMBER and _NUMBER.fullmatch(following):
        return False
    after_number = before[: -len(last)].rstrip()[-1:].isdigit()
    if last in english.OFTEN_LAST or (after_number and last in _UNITS):
        return opens or (capital and following not in english.AFTER_TIME)
    if len(last) == 1 and last.upper() != last:
        if previous.lower() in english.LABELLED or (after_number and found.start(2) and before[-2] != " "):
            return True
        if last == "i" and previous.islower() and previous not in english.DANGLING:
            return opens or capital
        return opens and last != "v"
    if last in english.BEFORE_NAME and before == found[2]:
        return False
    if last in english.BEFORE_NAME or _DOTTED.fullmatch(last):
        return opens and not (last == "prof" or (following in ("dr", "mr") and last in ("rev", "hon")))
    return None


def _capped(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """Cut a sentence that is too long for the parser, at a space if there is one."""
    while end - start > MAX_UNBROKEN_CHARACTERS:
        window = text[start : min(end, start + MAX_SENTENCE_CHARACTERS + 1)]
        size = min(len(window), MAX_SENTENCE_CHARACTERS)
        if run := _UNBROKEN.search(window):
            size = min(size, run.end())
        for count, word in enumerate(WORD.finditer(window, 0, size)):
            if count == MAX_SENTENCE_WORDS:
                size = word.start()
                break
        if size == end - start:
            break
        space = window.rfind(" ", 0, size + 1)
        cut = space if space > 0 else size
        yield start, start + cut
        start += cut + (space > 0)
    yield start, end
