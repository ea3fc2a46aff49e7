"""An explanation in a few lines, to paste into a language model's prompt beside the text."""

import json

from bats.explaining import ExplanationData
from bats.files.cells import one_line, printable
from bats.views.explanation.outline import MOST_REASONS, SMALL, hardest, passages, topic

LONGEST_QUOTE = 300


def as_prompt(explanation: ExplanationData, title: str = "") -> str:
    lines = [f"Text: {_quoted(title)}"] if title else []
    if explanation.complexity is None:
        return "\n".join([*lines, f"No complexity score: {explanation.note}."])
    lines.append(f"Complexity: {explanation.complexity:.2f} ({explanation.level}; 0 is simple, 1 is complex)")
    faults = [reason for reason in explanation.reasons if reason.contribution >= SMALL and reason.findings]
    lines.append("What makes it harder, most first:" if faults else "No feature makes it harder overall.")
    for reason in faults[:MOST_REASONS]:
        words = f" See {', '.join(map(_quoted, reason.words))}." if reason.words else ""
        lines.append(f"- {topic(reason.feature)} ({reason.contribution:+.2f}). {reason.rule}.{words} {reason.advice}")
    if worst := hardest(passages(explanation)):
        lines.append("Hardest sentences:")
        lines += [f"- sentence {each.number} ({each.complexity:.2f}): {_quoted(each.text)}" for each in worst]
    return printable("\n".join(line.rstrip() for line in lines))


def _quoted(text: str) -> str:
    """As a JSON string, so that the user's words cannot pass for the prompt's own."""
    return json.dumps(one_line(text, LONGEST_QUOTE), ensure_ascii=False)
