"""What an output broke. Complexity alone would reward chopping, cutting and padding."""

from collections.abc import Callable, Iterable

from bats.comparing.alignment import SHORT_TEXT, align
from bats.comparing.flags.additions import added_text
from bats.comparing.flags.content import lost_content, unrelated_text, unrelated_words
from bats.comparing.flags.flag import Flag, Rewrite
from bats.comparing.flags.fragments import fragments
from bats.comparing.flags.names import changed_name
from bats.comparing.flags.negation import changed_negation
from bats.comparing.flags.numbers import added_number, changed_number, replaced_number
from bats.comparing.flags.salad import word_salad
from bats.comparing.words import Wording

__all__ = ["Flag", "changed_facts", "find_flags"]

GRAMMAR = (fragments, word_salad, unrelated_words)
FACTS = (changed_number, changed_name, changed_negation)
CLOSE = 0.2  # of a passage's content words may change in a close rewording
MOST_BROKEN = 0.2  # of a longer output's words


def find_flags(source: Wording, output: Wording) -> list[Flag]:
    """The flags of an output. Both texts must have words."""
    if source.text == output.text and len(source.sentences) == len(output.sentences):
        return []
    whole = Rewrite(source, output)
    if unrelated := unrelated_text(whole):
        return [unrelated]
    if len(source.sentences) <= SHORT_TEXT:
        return _found([*GRAMMAR, lost_content, added_text, *FACTS], whole)
    return _in_passages(whole)


def _in_passages(whole: Rewrite) -> list[Flag]:
    source, output = whole.source, whole.output
    links = [link for link in align(source, output) if link.new]
    passages = [Rewrite(source.part(old), output.part(new)) for old, new in links]
    passages = [each for each in passages if each.source.text != each.output.text]
    content = _found([lost_content, added_text], whole)
    facts = [flag for each in passages for flag in changed_facts(each.source, each.output)]
    if all(flag.kind != "changed number" for flag in facts) and (added := added_number(whole, passages)):
        facts.append(added)
    return _broken_grammar(passages, output) + content + facts


def changed_facts(source: Wording, output: Wording) -> list[Flag]:
    """For a passage of a longer text. A free rewrite moves facts between passages, so there only numbers are sure."""
    passage = Rewrite(source, output)
    is_close = max(len(passage.gone), len(passage.new)) <= max(CLOSE * len(source.content), 1)
    return _found(FACTS if is_close and source.words else [replaced_number], passage)


def _found(checks: Iterable[Callable[[Rewrite], Flag | None]], rewrite: Rewrite) -> list[Flag]:
    return [flag for check in checks if (flag := check(rewrite))]


def _broken_grammar(passages: list[Rewrite], output: Wording) -> list[Flag]:
    """One flag of each kind, if the faults are more than a long text's odd heading or slip."""
    broken = {passage: flags for passage in passages if (flags := _found(GRAMMAR, passage))}
    if sum(len(passage.output.words) for passage in broken) <= MOST_BROKEN * len(output.words):
        return []
    return list({flag.kind: flag for flags in reversed(broken.values()) for flag in flags}.values())
