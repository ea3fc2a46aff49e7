"""From the user's text to canonical sentences, and back to places in that text."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import get_args

import numpy as np

from bats.support.errors import BatsError, unknown_name
from bats.support.markup import Markup
from bats.text.characters import standardise_characters, standardise_spacing
from bats.text.draft import Draft
from bats.text.hyphenation import close_hyphens
from bats.text.layout import find_paragraphs
from bats.text.limits import check_size
from bats.text.lines import MARKER
from bats.text.pages import join_pages
from bats.text.references import drop_reference_marks
from bats.text.run_on import space_sentences
from bats.text.sentence import sentence_spans
from bats.text.tokenised import join_tokens

# One line of plain words, spaced as usual, which no step below would change. Most rows of a table are so.
_TIDY = re.compile(r"(?:(?![Nn]'[Tt])[A-Za-z0-9]++(?:['-][A-Za-z0-9]++)?+[,;:.!?]?+(?: |\Z))++")


@dataclass
class Prose:
    """A text's sentences in canonical form, each with the number of its paragraph."""

    sentences: list[str]
    paragraphs: list[int]
    source: str = field(repr=False)
    markup: Markup
    _starts: list[int] = field(repr=False)

    def locate(self, sentence: int, start: int, end: int) -> tuple[int, int]:
        """Where `sentences[sentence][start:end]` stands in the source."""
        offset = self._starts[sentence]
        origins = self._origins[offset : offset + len(self.sentences[sentence])]
        if len(span := origins[start:end]):
            return int(span[0, 0]), int(span[-1, 1])
        point = int(origins[start, 0] if start < len(origins) else origins[-1, 1])
        return point, point

    @cached_property
    def _origins(self) -> np.ndarray:
        """Only explanations need offsets, so the text is read again, with tracing, when one asks."""
        draft = _canonical(self.source, self.markup, traced=True)
        assert draft.origins is not None
        return draft.origins


def read_prose(source: str, markup: Markup = "plain") -> Prose:
    """The sentences that a reader would find in `source`."""
    draft = _canonical(source, markup)
    prose = Prose([], [], source, markup, [])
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
    """The prose alone, for where the markup cannot travel with the text."""
    if markup == "plain":
        return source
    return "\n\n".join(filter(None, _canonical(source, markup).text.split("\n")))


def detokenise(text: str) -> str:
    """Join tokenised text (`Adam 's`, ` ,`, `-LRB-`) back into ordinary text, line by line."""
    draft = Draft(text)
    join_tokens(draft)
    return draft.text


def _canonical(source: str, markup: Markup, *, traced: bool = False) -> Draft:
    """A draft of the prose alone, one paragraph a line."""
    check_size(source)
    draft = Draft(source, traced=traced)
    if markup == "plain" and _TIDY.fullmatch(source) and not MARKER.match(source):
        return draft
    if markup != "plain":
        _strip_markup(draft, markup)
    else:
        join_pages(draft)
    standardise_characters(draft)
    drop_reference_marks(draft)
    find_paragraphs(draft, may_be_wrapped=markup == "plain")
    close_hyphens(draft)
    standardise_spacing(draft)
    space_sentences(draft)
    join_tokens(draft)
    return draft


def _strip_markup(draft: Draft, markup: Markup) -> None:
    from bats.text.html import strip_html

    if markup == "markdown":
        from bats.text.markdown import markdown_to_html

        markdown_to_html(draft)
    elif markup != "html":
        raise BatsError(unknown_name("markup", str(markup), get_args(Markup)))
    strip_html(draft)
