"""What a check is given, and what it finds."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from typing import NamedTuple

from bats.comparing.words import Word, Wording

LONGEST_QUOTE = 80  # characters
WORDS_NAMED = 8
LONGEST_PASSAGE = 400  # words

# A sign of broken text: its weight, where 1 alone raises a flag, and its words. The weights and limits of all checks
# were set on ASSET's validation set, to flag many tricks and few of people's rewrites.
Fault = tuple[float, str]


class Flag(NamedTuple):
    """Something that an output broke.

    Attributes:
        kind: Such as "fragment" or "changed number".
        words: The words that show it.
    """

    kind: str
    words: str

    def __str__(self) -> str:
        return f"{self.kind}: {self.words}"


class Edit(NamedTuple):
    """Places among the source's words, and among the output's words that took their place, if any did."""

    old: range
    new: range


@dataclass(frozen=True, eq=False)
class Rewrite:
    """A source and what became of it."""

    source: Wording
    output: Wording

    @cached_property
    def gone(self) -> list[Word]:
        """The content words that only the source has."""
        return self.output.lacking(self.source)

    @cached_property
    def new(self) -> list[Word]:
        """The content words that only the output has."""
        return self.source.lacking(self.output)

    @cached_property
    def only_cuts(self) -> bool:
        """Whether the output has no word of its own, not even a little one."""
        return all(word.lower in self.places for word in self.output.words)

    @cached_property
    def edits(self) -> list[Edit]:
        """Where words were cut or replaced. The time grows with the square of the length, so this is for passages."""
        old, new = ([word.lower for word in side.words[:LONGEST_PASSAGE]] for side in (self.source, self.output))
        steps = SequenceMatcher(a=old, b=new, autojunk=False).get_opcodes()
        return [Edit(range(*step[1:3]), range(*step[3:])) for step in steps if step[0] in ("delete", "replace")]

    @cached_property
    def places(self) -> dict[str, list[tuple[list[Word], int]]]:
        """Where the source has each word: its sentence's words, and its place among them."""
        places: dict[str, list[tuple[list[Word], int]]] = {}
        for sentence in self.source.sentences:
            for place, word in enumerate(sentence.words):
                places.setdefault(word.lower, []).append((sentence.words, place))
        return places


def quoted(text: str) -> str:
    return f"“{text}”" if len(text) <= LONGEST_QUOTE else f"“{text[:LONGEST_QUOTE].rsplit(' ', 1)[0]}…”"


def listed(phrases: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(phrases))
    more = f" and {len(distinct) - WORDS_NAMED} more" if len(distinct) > WORDS_NAMED else ""
    return ", ".join(map(quoted, distinct[:WORDS_NAMED])) + more
