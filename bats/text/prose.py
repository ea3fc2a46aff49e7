"""Splitting a user's text into normalised ("canonical") sentences, and mapping their offsets back to that text."""

import html
import re
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from bats.files.documents.draft import Draft, SpanKind
from bats.files.documents.markup import CODE_END, CODE_START, Markup
from bats.files.documents.markups import signs, strip_markup
from bats.limits import check_size
from bats.text.characters import standardise_characters, standardise_spacing
from bats.text.hyphenation import close_ligatures
from bats.text.layout import find_paragraphs
from bats.text.lines import MARKER
from bats.text.pages import join_pages
from bats.text.quotation import Quotation
from bats.text.references import drop_reference_marks
from bats.text.run_on import space_sentences
from bats.text.sentence import sentence_spans
from bats.text.tokenised import join_tokens

# One line of plain words, spaced as usual, which no step below would change. Most rows of a table are so.
_TIDY = re.compile(r"(?:(?![Nn]'[Tt])[A-Za-z0-9]++(?<!f[il])(?:['-][A-Za-z0-9]++)?+[,;:.!?]?+(?: |\Z))++")
_LINE = re.compile(r"[^\r\n]+")
_MARKED_CODE = re.compile(f"{CODE_START}[^{CODE_START}{CODE_END}]*+{CODE_END}")
# At these lengths, parsing costs far more than tracking offsets, so they are tracked on the first and only parse.
_TRACED_AT_ONCE = range(1_000, 1_000_000)


@dataclass
class Prose:
    """A text's normalised sentences, with a mapping from their characters to offsets in the original text.

    Attributes:
        sentences: The sentences, without markup.
        paragraphs: For each sentence, the number of its paragraph, from 0.
        source: The text as it was given.
        markup: How it was read.
    """

    sentences: list[str]
    paragraphs: list[int]
    source: str = field(repr=False)
    markup: Markup
    _starts: list[int] = field(repr=False)
    _has_marked_code: bool = field(repr=False)
    _drafts: tuple[Draft, Draft] | None = field(default=None, repr=False, compare=False)

    def locate(self, sentence: int, start: int, end: int) -> tuple[int, int]:
        """Return the start and end offsets in `source` of `sentences[sentence][start:end]`."""
        if len(span := self._traced(sentence, start, end)):
            first, last = int(span[0, 0]), int(span[-1, 1])
            return first, max(first, last)
        origins = self._traced(sentence)
        point = int(origins[start, 0] if start < len(origins) else origins[-1, 1])
        return point, point

    def role(self, sentence: int) -> Literal["text", "heading", "cell"]:
        """Return whether the sentence at this index is a "heading", a table "cell" or running "text"."""
        flags = 0 if self.markup == "plain" else int(self._traced(sentence)[0, 2])
        return "heading" if flags & SpanKind.HEADING else "cell" if flags & SpanKind.CELL else "text"

    def stand_ins(self, sentence: int) -> list[tuple[int, int]]:
        """Return the spans of the placeholders for code, maths or variables in the sentence at this index."""
        if self.markup == "plain" and not self._has_marked_code:
            return []
        flagged = self._traced(sentence)[:, 2] & int(SpanKind.PLACEHOLDER)
        edges = np.flatnonzero(np.diff(flagged, prepend=0, append=0)).tolist()
        return list(zip(edges[::2], edges[1::2], strict=True))

    def as_written(self, sentence: int) -> Quotation:
        """Return the sentence at this index in its original characters, with inline code but no other markup."""
        code = []
        for start, end in self.stand_ins(sentence):
            source = self.source[slice(*self.locate(sentence, start, end))].strip(CODE_START + CODE_END)
            code.append((start, end, html.unescape(source) if self.markup.startswith("html") else source))
        unmarked, spans = self._in_unmarked(sentence)
        return Quotation.of(self.sentences[sentence], unmarked.text, spans[:, :2], code)

    def other_lines(self) -> list[str]:
        """Return the source's lines that have letters or digits but no prose, such as those of a code block."""
        in_prose = np.zeros(len(self.source), bool)
        for number, sentence in enumerate(self.sentences):
            in_prose[slice(*self.locate(number, 0, len(sentence)))] = True
        lines = (line for line in _LINE.finditer(self.source) if not in_prose[slice(*line.span())].any())
        return [line[0].strip() for line in lines if any(map(str.isalnum, line[0]))]

    def _traced(self, sentence: int, start: int = 0, end: int | None = None) -> np.ndarray:
        """For each character in a span of a sentence: its start and end in the source, and its flags."""
        unmarked, spans = self._in_unmarked(sentence)
        spans = spans[start:end]
        if unmarked.origins is None:
            return spans
        origins = unmarked.origins[spans[:, 0]]
        origins[:, 1] = unmarked.origins[spans[:, 1] - 1, 1]
        return origins

    def _in_unmarked(self, sentence: int) -> tuple[Draft, np.ndarray]:
        """Return the draft of the text without markup, and the span in it of each of a sentence's characters.

        Scoring needs no offsets, so the text may be read again here, this time tracking them.
        """
        if self._drafts is None:
            self._drafts = _read(self.source, self.markup, traced=True)
        unmarked, canonical = self._drafts
        assert canonical.origins is not None
        offset = self._starts[sentence]
        return unmarked, canonical.origins[offset : offset + len(self.sentences[sentence])]


def read_prose(source: str, markup: Markup = "plain") -> Prose:
    """Remove a text's markup, normalise its characters and layout, and split it into sentences.

    Args:
        source: The text.
        markup: How it marks up its prose.

    Raises:
        BatsError: The text is past a limit, or the markup is unknown.

    >>> prose = read_prose("# Setting up\\n\\nRun `make all` first. Then *wait*.", "markdown")
    >>> prose.sentences
    ['Setting up', 'Run thing first.', 'Then wait.']
    >>> prose.role(0), prose.stand_ins(1), prose.locate(1, 4, 9)
    ('heading', [(4, 9)], (18, 28))
    """
    traced = markup != "plain" and len(source) in _TRACED_AT_ONCE
    unmarked, draft = _read(source, markup, traced=traced)
    prose = Prose([], [], source, markup, [], CODE_START in source, (unmarked, draft) if traced else None)
    caseless = draft.text.islower() or draft.text.isupper()
    offset = number = 0
    for paragraph in draft.text.split("\n"):
        spans = sentence_spans(paragraph, caseless)
        for start, end in spans:
            prose.sentences.append(paragraph[start:end])
            prose.paragraphs.append(number)
            prose._starts.append(offset + start)
        number += bool(spans)
        offset += len(paragraph) + 1
    return prose


def plain_text(source: str, markup: Markup) -> str:
    """Return a text's prose without markup, with blank lines between paragraphs. Plain text is returned as it is."""
    if markup == "plain":
        return source
    return "\n\n".join(filter(None, _read(source, markup)[1].text.split("\n")))


def detokenise(text: str) -> str:
    """Join tokenised text (`Adam 's`, ` ,`, `-LRB-`) back into ordinary text, line by line."""
    draft = Draft(text)
    join_tokens(draft)
    return draft.text


def _read(source: str, markup: Markup, *, traced: bool = False) -> tuple[Draft, Draft]:
    """Return two drafts: the source without markup, and that text normalised. `traced` makes each track offsets."""
    check_size(source)
    unmarked = Draft(source, traced=traced and (markup != "plain" or CODE_START in source))
    if markup != "plain":
        strip_markup(unmarked, markup)
    elif CODE_START in source:
        unmarked.sub(_MARKED_CODE, signs.CODE)
        signs.resolve(unmarked)
    return unmarked, _canonical(Draft(unmarked.text, traced=traced), markup)


def _canonical(draft: Draft, markup: Markup) -> Draft:
    """Normalise a draft that has no markup left, in place, and return it with one paragraph on each line."""
    if markup == "plain":
        text = draft.text.removesuffix("\n")
        if " ." not in text and _TIDY.fullmatch(text) and not MARKER.match(text):
            return draft
        join_pages(draft)
    close_ligatures(draft)
    standardise_characters(draft)
    drop_reference_marks(draft)
    find_paragraphs(draft, may_be_wrapped=markup == "plain")
    standardise_spacing(draft)
    space_sentences(draft)
    join_tokens(draft)
    return draft
