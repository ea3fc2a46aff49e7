"""The prose of an HTML page.

Tags are scanned here because the standard library's parser takes quadratic time on some broken pages,
and the faster ones do not say where in the source a text stood.
"""

import html
import re
from collections import Counter
from collections.abc import Iterator

from bats.text.draft import Draft, Piece
from bats.text.limits import check_nesting


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


_BLOCKS = _names(
    """address article aside blockquote body button caption center dd details dialog div dl dt fieldset
    figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr html legend li main menu nav ol option
    p pre section select summary table tbody td textarea tfoot th thead tr ul"""
)
_VOID = _names("area base br col embed hr img input link meta param source track wbr")
# These need no end tag: the next of their kind ends them, unless it is in a holder of its own.
_HOLDERS = {
    "a": [],
    "option": [],
    "li": ["ul", "ol", "menu"],
    **{name: ["dl"] for name in ("dd", "dt")},
    **{name: ["table"] for name in ("tbody", "td", "th", "tr")},
}
# What these hold is not markup, and runs to their end tag.
_RAW = _names("iframe noembed noframes noscript script style textarea title xmp")
NOT_PROSE = _RAW | _names("audio canvas datalist math object pre select svg template video")

_MARKUP = re.compile(
    r"""<(?:
        !--(?:-?>|.*?(?:--!?>|\Z))
      | [!?][^>]*+>?
      | (?P<closing>/?)(?P<name>[A-Za-z][^\s/<>]*+)
        (?P<attributes>(?:[^<>=]++|=\s*+(?:"[^"]*+"|'[^']*+')?)*+)(?P<finished>>?)
    )""",
    re.VERBOSE | re.DOTALL,
)
_QUOTED = re.compile(r""""[^"]*+"|'[^']*+'""")
_HIDDEN = re.compile(r"\shidden(?![\w-])", re.I)
_UNDISPLAYED = re.compile(r"display\s*+:\s*+none", re.I)
_ENTITY = re.compile(r"&(?:#[0-9]{1,8}+|#[xX][0-9a-fA-F]{1,8}+|[A-Za-z][A-Za-z0-9]{1,31}+);?")
_LINE_ENDS = str.maketrans("\r\n\f", "   ")


def strip_html(draft: Draft) -> None:
    """Leave the visible text, with a blank line at the edge of each block and a line break for `<br>`."""
    draft.rebuild(_visible(draft.text))
    draft.sub(_ENTITY, lambda entity: html.unescape(entity[0]))


def _visible(page: str) -> Iterator[Piece]:
    elements = _OpenElements()
    done = searched = 0
    while tag := _MARKUP.search(page, searched):
        searched = tag.end()
        if tag["name"] and not tag["finished"]:
            continue  # a less-than sign in the text
        if not elements.hidden:
            yield page[done : tag.start()].translate(_LINE_ENDS), done, tag.start()
        name = (tag["name"] or "").lower()
        if tag["closing"]:
            elements.close(name)
        elif name and not tag["attributes"].endswith("/"):
            if name in _RAW:
                end = re.compile(rf"</{name}(?![\w-])", re.I).search(page, searched)
                searched = end.start() if end else len(page)
            elif name not in _VOID:
                elements.open(name, name in NOT_PROSE or _is_hidden(tag["attributes"]))
        if name in _BLOCKS or (name == "br" and not elements.hidden):
            yield "\n" if name == "br" else "\n\n", *tag.span()
        done = searched
    if not elements.hidden:
        yield page[done:].translate(_LINE_ENDS), done, len(page)


def _is_hidden(attributes: str) -> bool:
    return bool(attributes and (_UNDISPLAYED.search(attributes) or _HIDDEN.search(_QUOTED.sub("", attributes))))


class _OpenElements:
    def __init__(self) -> None:
        self.stack: list[tuple[str, bool]] = []
        self.counts: Counter[str] = Counter()
        self.hidden = 0

    def open(self, name: str, hidden: bool) -> None:
        if name in _BLOCKS:
            self.close("p")
        if name in _HOLDERS and self.counts[name] >= sum(self.counts[holder] for holder in _HOLDERS[name]):
            self.close(name)
        self.stack.append((name, hidden))
        self.counts[name] += 1
        self.hidden += hidden
        check_nesting(len(self.stack), "HTML")

    def close(self, name: str) -> None:
        """An end tag also closes whatever was left open inside its element."""
        while self.counts[name]:
            closed, hidden = self.stack.pop()
            self.counts[closed] -= 1
            self.hidden -= hidden
            if closed == name:
                return
