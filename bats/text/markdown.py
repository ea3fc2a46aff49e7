"""Markdown as bare HTML, in which each piece of text still knows its place in the source."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from bats.text.draft import Draft, Piece
from bats.text.html import NOT_PROSE
from bats.text.limits import MAX_NESTING, check_nesting

_LINE_END = re.compile(r"\r\n?")
_UNREAD = re.compile(r"\A\ufeff|\x00")
_FRONT_MATTER = re.compile(
    r"\A(?:---[ \t]*+\n(?=(?:#[^\n]*+\n)*+[^\n:]*+:)|\+\+\+[ \t]*+\n).*?^(?:---|\.\.\.|\+\+\+)[ \t]*+$", re.S | re.M
)
# Common extensions: footnote marks, heading anchors, alerts and the fences of admonitions.
_EXTENSION = re.compile(r"\[\^[\w-]{1,40}\]:?|\{#[\w-]{1,80}\}|\[![A-Z]{3,9}\]|^::: ?[\w-]*+", re.M)
# MkDocs indents the prose of an admonition or a tab, which would make it code. As a list item it stays prose.
_INDENTING = re.compile(r'^( *+)(?:(?:!!!|\?\?\?\+?) ?[\w-]++|===(?= "))', re.M)
_MODULE_LINE = re.compile(r"^import .* from [\"'].*[\"'];?$", re.M)  # in MDX
_VERBATIM = re.compile(r"[^\n|]++|[\n|]")
# The inline parser slows down on a huge paragraph, so it gets one stretch at a time.
_STRETCH = re.compile(r".{1,5000}\Z|.{1,5000}[.\n]\s|.{1,5000}\s|.{1,5000}", re.S)
_TAG_NAME = re.compile(r"<(\w+)")
_SPECIAL = re.compile(r"[<&\n]|[^<&\n]++")
_ESCAPES = {"<": "&lt;", "&": "&amp;"}


def markdown_to_html(draft: Draft) -> None:
    draft.sub(_LINE_END, "\n")
    for pattern in (_UNREAD, _FRONT_MATTER, _EXTENSION, _MODULE_LINE):
        draft.sub(pattern, "")
    draft.sub(_INDENTING, lambda opening: f"{opening[1]}-   <!---->")
    references: dict[str, Any] = {}
    blocks: list[tuple[bool, int]] = []
    draft.rebuild(_block_contents(draft.text, references, blocks))
    draft.rebuild(_rendered(draft.text, references, blocks))


def _block_contents(source: str, references: dict[str, Any], blocks: list[tuple[bool, int]]) -> Iterator[Piece]:
    """The contents of the blocks that hold prose. Notes in `blocks` whether each is HTML, and its length."""
    line_starts = [0, *(end.end() for end in re.finditer("\n", source)), len(source)]
    place = 0
    for token in _block_parser().parse(source, references):
        if token.type not in ("inline", "html_block") or not token.map:
            continue
        # Tokens know only their lines, so look there for what is left after markers and margins.
        place, limit = max(place, line_starts[token.map[0]]), line_starts[token.map[1]]
        size = 0
        for part in _VERBATIM.findall(token.content):
            found = source.find(part, place, limit)
            start, place = (found, found + len(part)) if found >= 0 else (place, place)
            size += len(part)
            yield part, start, place
        blocks.append((token.type == "html_block", size))


def _rendered(contents: str, references: dict[str, Any], blocks: list[tuple[bool, int]]) -> Iterator[Piece]:
    start = 0
    for is_html, size in blocks:
        yield "<p>", start, start
        if is_html:
            yield contents[start : start + size], start, start + size
        else:
            for stretch in _STRETCH.finditer(contents, start, start + size):
                yield from _inline(stretch[0], stretch.start(), references)
        start += size


def _inline(source: str, offset: int, references: dict[str, Any]) -> Iterator[Piece]:
    parser, tokens = _inline_parser(), list[Token]()
    parser.inline.parse(source, parser, references, tokens)
    place = 0
    for token in tokens:
        if token.type == "place":
            place = token.meta["place"]
        elif token.type in ("softbreak", "hardbreak"):
            yield " " if token.type == "softbreak" else "<br>", offset + place, offset + place + 1
        elif token.type == "html_inline" and not _hides_the_rest(token.content, source):
            yield token.content, offset + place, offset + place + len(token.content)
        elif token.type == "text_special":
            yield _ESCAPES.get(token.content, token.content), offset + place, offset + place + len(token.markup)
        elif token.type in ("text", "code_inline", "html_inline"):
            for part in _SPECIAL.findall(token.content):
                start = max(place, source.find(part, place, place + len(part) + len(token.markup) + 1))
                place = min(start + len(part), len(source))
                yield _ESCAPES.get(part, part), offset + start, offset + place


def _hides_the_rest(tag: str, source: str) -> bool:
    """A `<script>` or `<pre>` in mid-sentence that is never closed is being talked about."""
    name = _TAG_NAME.match(tag)
    return bool(name and name[1].lower() in NOT_PROSE and f"</{name[1]}" not in source)


@cache
def _block_parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": 2 * MAX_NESTING["Markdown"]})
    parser.enable("table").disable(["inline", "text_join"])
    parser.block.ruler.before("table", "depth", _check_depth)
    return parser


@cache
def _inline_parser() -> MarkdownIt:
    # Brackets nested deeper stay as text. Each level is another pass over a run of open brackets.
    parser = MarkdownIt("commonmark", {"maxNesting": 6})
    parser.enable("strikethrough").disable("fragments_join")
    parser.inline.ruler.before("text", "place", _note_place)
    return parser


def _check_depth(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Refuse deep nesting, where the parser would drop text without a word."""
    check_nesting(state.level, "Markdown")
    return False


def _note_place(state: StateInline, silent: bool) -> bool:
    """Put a token with the current offset before whatever the parser reads next."""
    if not silent and state.src[state.pos] != "\n":
        state.push("place", "", 0).meta["place"] = state.pos
    return False
