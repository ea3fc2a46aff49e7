"""The wording of the report that compares drafts of one text: the overall change, and each changed passage."""

import math
import re
from collections import Counter
from difflib import SequenceMatcher
from typing import NamedTuple

import numpy as np
import pandas as pd

from bats.comparing import ComparisonData
from bats.comparing.drafts import Change, Version, verdict
from bats.comparing.flags import Flag, quoted
from bats.comparing.metrics import flesch_kincaid
from bats.models import level
from bats.views.comparison.figures import GAIN, in_words, quality_reasons, written
from bats.views.explanation.outline import topic
from bats.views.plurals import counted

OVERVIEW = ("Draft", "Complexity", "Flesch-Kincaid", "Words", "Sentences")
LONGEST_DIFF = 1_000  # words; the differences of a longer passage are not marked
Piece = tuple[str, bool]  # a run of a passage's text, and whether the other draft lacks it


class Revision(NamedTuple):
    """The text of the report on one revised draft, and its changed passages."""

    source: str
    name: str
    headline: str
    quality: str
    tally: str
    gain: str
    flags: list[Flag]
    harder: list[Change]  # the worst first
    others: list[Change]  # in the order of the rewrite


def revisions(comparison: ComparisonData) -> list[Revision]:
    """Return a `Revision` for each rewrite, in a comparison of single texts."""
    return [_revision(comparison, name) for name in comparison.systems]


def _revision(comparison: ComparisonData, name: str) -> Revision:
    passages = comparison.passages[name]
    (row,) = comparison.texts[comparison.texts["system"] == name].itertuples()
    before, after = row.complexity_before, row.complexity_after
    is_scored = math.isfinite(after - before)
    changed = [each for each in passages if each.kind != "unchanged" and is_scored]
    harder = sorted((each for each in changed if each.verdict == "harder"), key=lambda each: -each.change)
    not_prose = _other_lines(comparison.source.texts.iloc[0], comparison.systems[name].texts.iloc[0])
    if not (not_prose or changed) and row.source != row.output:
        not_prose = " The drafts differ only in what is not prose, such as links or layout."
    shown_in_place = passages[0].flags if len(passages) == 1 else []
    return Revision(
        source=comparison.source_name,
        name=name,
        headline=_headline(comparison.source_name, name, before, after, len(harder)),
        quality=f"Its quality is {quality_reasons(row)}." if is_scored and "quality" in comparison.metrics else "",
        tally=_tally(passages) + not_prose if is_scored else "",
        gain=_gain(name, before - after, row.gain) if is_scored else "",
        flags=[flag for flag in comparison.flags[name][0] if flag not in shown_in_place],
        harder=harder,
        others=[each for each in changed if each.verdict != "harder"],
    )


def _headline(source: str, name: str, before: float, after: float, harder_passages: int) -> str:
    way = verdict(after - before)
    if not way:
        return f"{name} cannot be compared with {source}."
    than = "about as hard as" if way == "the same" else f"{way} than"
    but = f", but {counted(harder_passages, 'passage')} got harder" if harder_passages and way != "harder" else ""
    scores = f"{before:.2f} ({level(before)}) to {after:.2f} ({level(after)})"
    return f"{name} is {than} {source}{but}. Complexity went from {scores}."


def _gain(name: str, fall: float, gain: float) -> str:
    """Return a sentence with a draft's gain, both with and without its flags, since the writer can judge them."""
    figure = written(fall, GAIN.format)
    if gain < fall - 1e-9:
        return f"{name} gains {figure} if what is flagged is as you meant it, and otherwise {gain:+.3f}."
    return f"{name} gains {figure}. Gain is the fall in complexity."


def overview(comparison: ComparisonData) -> list[list[str]]:
    """Return a row of figures for each draft, with the columns of `OVERVIEW`."""
    rows = []
    for name, side in [(comparison.source_name, comparison.source), *comparison.systems.items()]:
        draft, grade = side.texts.iloc[0], flesch_kincaid([side.texts]).values(np.ones(1)).item()
        counts = (written(draft[count], ",.0f") for count in ("words", "sentences"))
        rows.append([name, written(draft["complexity"], ".2f"), written(grade, ".1f"), *counts])
    return rows


def _tally(passages: list[Change]) -> str:
    kinds = Counter(
        each.kind if each.kind in ("unchanged", "moved") else each.verdict or each.kind for each in passages
    )
    names = {"the same": "reworded to the same level"}
    order = ("simpler", "harder", "the same", "added", "removed", "moved", "unchanged")
    return f"Passages: {in_words([f'{kinds[kind]:,} {names.get(kind, kind)}' for kind in order if kinds[kind]])}."


def _other_lines(before: pd.Series, after: pd.Series) -> str:
    """Return a sentence on the lines without prose that came or went, if both drafts have the same markup."""
    old, new = Counter(before["other_lines"]), Counter(after["other_lines"])
    if old == new or before["markup"] != after["markup"]:
        return ""
    parts = [
        f"{counted(lines.total(), 'line')} {fate} ({quoted(next(iter(lines)))}{', and more' * (lines.total() > 1)})"
        for lines, fate in ((old - new, "went"), (new - old, "came"))
        if lines
    ]
    return f" In what is not prose, such as code blocks, {in_words(parts)}."


def title(change: Change) -> str:
    """Return a heading for a changed passage, such as "Simpler: split into 2 sentences"."""
    before, after = change.before, change.after
    if change.kind == "moved":
        return f"Moved from paragraph {before.paragraph} to {after.paragraph}"
    if not change.verdict:
        return f"{change.kind.capitalize()}: {level((after if after.sentences else before).complexity)} to read"
    how = {
        "split": f"split into {len(after.sentences)} sentences",
        "merged": f"{len(before.sentences)} sentences merged into {len(after.sentences)}",
    }
    way = "About the same" if change.verdict == "the same" else change.verdict.capitalize()
    return f"{way}: {how.get(change.kind, 'reworded')}{', and moved' * change.has_moved}"


def scores(change: Change) -> str:
    """Return a passage's complexity before and after, as text."""
    return " → ".join(f"{side.complexity:.2f}" for side in (change.before, change.after) if side.sentences)


def remarks(change: Change) -> list[str]:
    """Return sentences that say why a passage got simpler or harder."""
    if change.verdict not in ("simpler", "harder"):
        return []
    before, after = change.before, change.after
    is_simpler, found = change.verdict == "simpler", []
    old, new = (round(side.words / len(side.sentences)) for side in (before, after))
    if (old - new if is_simpler else new - old) >= 3:
        found.append(f"{'Shorter' if is_simpler else 'Longer'} sentences: from {old} words to {new}.")
    if words := _own_hard_words(*((before, after) if is_simpler else (after, before))):
        found.append(f"{'Hard words gone' if is_simpler else 'New hard words'}: {words}.")
    if change.reasons:
        found.append(f"The score {'fell' if is_simpler else 'rose'} most on: {', '.join(map(topic, change.reasons))}.")
    return found


def _own_hard_words(passage: Version, other: Version) -> str:
    return ", ".join(f"“{word}”" for word in passage.hard_words if word.lower() not in other.text.lower())


def marked(change: Change) -> tuple[list[Piece], list[Piece]]:
    """Diff a passage's two versions by word. Each comes as (text, whether the other version lacks it) pairs."""
    old, new = (re.findall(r"\w+\s*|\W\s*", side.text) for side in (change.before, change.after))
    if not old or not new or max(len(old), len(new)) > LONGEST_DIFF:
        return [(change.before.text, False)], [(change.after.text, False)]
    steps = SequenceMatcher(a=[*map(str.strip, old)], b=[*map(str.strip, new)], autojunk=False).get_opcodes()
    before = [("".join(old[start:end]), step != "equal") for step, start, end, _, _ in steps if end > start]
    after = [("".join(new[start:end]), step != "equal") for step, _, _, start, end in steps if end > start]
    return before, after
