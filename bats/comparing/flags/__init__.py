"""What an output broke. Complexity alone would reward chopping, cutting and padding."""

from collections.abc import Callable, Iterable

from bats.comparing.alignment import SHORT_TEXT, align
from bats.comparing.flags.additions import added_text
from bats.comparing.flags.content import lost_content, unrelated_text, unrelated_words
from bats.comparing.flags.flag import Flag, Rewrite
from bats.comparing.flags.fragments import fragments
from bats.comparing.flags.names import changed_name
from bats.comparing.flags.negation import changed_negation
from bats.comparing.flags.numbers import changed_number
from bats.comparing.flags.salad import word_salad
from bats.comparing.wording import Wording

__all__ = ["Flag", "find_flags"]

MOST_BROKEN = 0.2  # of a longer output's words


def find_flags(source: Wording, output: Wording) -> list[Flag]:
    """The flags of an output. Both texts must have words."""
    if source.text == output.text and len(source.sentences) == len(output.sentences):
        return []
    whole = Rewrite(source, output)
    if unrelated := unrelated_text(whole):
        return [unrelated]
    flags = _found([lost_content, added_text, changed_number, changed_name], whole)
    if len(source.sentences) <= SHORT_TEXT:
        return _found([fragments, word_salad, unrelated_words], whole) + flags + _found([changed_negation], whole)
    passages = [Rewrite(source.part(old), output.part(new)) for old, new in align(source, output) if new]
    passages = [each for each in passages if each.source.text != each.output.text]
    close = [each for each in passages if 2 * len(each.gone) < len(each.source.content)]
    negations = [flag for each in close for flag in _found([changed_negation], each)]
    return _broken_grammar(passages, output) + flags + negations


def _found(checks: Iterable[Callable[[Rewrite], Flag | None]], rewrite: Rewrite) -> list[Flag]:
    return [flag for check in checks if (flag := check(rewrite))]


def _broken_grammar(passages: list[Rewrite], output: Wording) -> list[Flag]:
    """One flag of each kind, if the faults are more than a long text's odd heading or slip."""
    broken = {
        passage: flags for passage in passages if (flags := _found([fragments, word_salad, unrelated_words], passage))
    }
    if sum(len(passage.output.words) for passage in broken) <= MOST_BROKEN * len(output.words):
        return []
    return list({flag.kind: flag for flags in reversed(broken.values()) for flag in flags}.values())
