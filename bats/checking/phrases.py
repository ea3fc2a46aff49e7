"""The faults in words and phrases. Each finder reads the evidence of a measure, or the hard words of an explanation."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from bats import catalogue as catalogues
from bats.catalogue import Quantity
from bats.explaining import Sentence
from bats.measuring import ParsedTexts
from bats.wording import find_buried_verbs, find_own_phrases

PLAIN_SENTENCE = 0.4  # in a sentence easier than this, a passive matters only if it says who acts

_BE = re.compile(r"\b(?:am|is|are|was|were|be|been|being|gets?|got|getting)\b|'(?:s|re|m)\b", re.I)
_AGENT = re.compile(
    r"(?: \w+ly| up| out| off| down)? by (?!default|hand|now|then|far|mistake|accident|\d|\w+ing\b)", re.I
)
# These describe a state, or have no active form that anybody would use.
_STATES = (
    *("allowed", "based", "born", "called", "closed", "done", "finished", "gone", "interested", "known", "located"),
    *("lost", "married", "meant", "named", "related", "supposed", "surprised", "tired", "worried"),
)


class Spot(NamedTuple):
    """A stretch of one of the batch's sentences, and what to say of it after quoting it."""

    sentence: int
    start: int
    end: int
    remark: str


Finder = Callable[[ParsedTexts, list[Sentence]], Iterator[Spot]]


def _evidence(texts: ParsedTexts, measure: str) -> Iterator[tuple[int, int, int]]:
    units = catalogues.load().measurement(texts.split("sentence"), Quantity(measure)).evidence(True)
    assert units is not None
    for sentence, (start, end) in zip(units.sentence.tolist(), units.offsets().tolist(), strict=True):
        yield sentence, start, end


def _house_style(texts: ParsedTexts, sentences: list[Sentence]) -> Iterator[Spot]:
    for stretch, readings in find_own_phrases(texts):
        is_replaced = any(
            each.place.start <= stretch.start < each.place.end for each in sentences[stretch.sentence].replacements
        )
        is_as_listed = (
            not readings[0].tag and texts.batch.sentences[stretch.sentence][stretch.start : stretch.end].islower()
        )
        if readings[0].entry.plain and (is_replaced or is_as_listed):
            yield Spot(stretch.sentence, stretch.start, stretch.end, "is not your house style.")


def _buried_verbs(texts: ParsedTexts, sentences: list[Sentence]) -> Iterator[Spot]:
    for place, buried in zip(_evidence(texts, "buried_verbs"), find_buried_verbs(texts), strict=True):
        yield Spot(*place, f'buries the verb "{buried.verb}".')


def _wordy_phrases(texts: ParsedTexts, sentences: list[Sentence]) -> Iterator[Spot]:
    return (Spot(*place, "is wordy.") for place in _evidence(texts, "wordy_phrases"))


def _acronyms(texts: ParsedTexts, sentences: list[Sentence]) -> Iterator[Spot]:
    for sentence, start, end in _evidence(texts, "unexplained_acronyms"):
        letters = re.match(r"[A-Z]+|[a-z]+", texts.batch.sentences[sentence][start:end])
        yield Spot(sentence, start, start + len(letters[0]) if letters else end, "is never spelt out.")


def _hard_words(texts: ParsedTexts, sentences: list[Sentence]) -> Iterator[Spot]:
    for number, sentence in enumerate(sentences):
        for _, start, end in sentence.hard_places:
            word = sentence.text[start:end]
            if sentence.text.isupper() or not re.match("[A-Z]{2}", word):  # acronyms have their own code
                yield Spot(number, start, end, "is a hard word.")


def _noun_stacks(texts: ParsedTexts, sentences: list[Sentence]) -> Iterator[Spot]:
    for sentence, start, end in _evidence(texts, "noun_stacks"):
        nouns = texts.batch.sentences[sentence][start:end].split()
        is_name = sum(noun.istitle() for noun in nouns) > 1
        if not is_name and "thing" not in nouns:  # which stands in for code
            yield Spot(
                sentence, start, end, f'is {len(nouns)} nouns in a row. Link them with words such as "of" or "for".'
            )


def _passives(texts: ParsedTexts, sentences: list[Sentence]) -> Iterator[Spot]:
    for number, start, end in _evidence(texts, "passive_clauses"):
        sentence = sentences[number]
        phrase = sentence.text[start:end]
        if not _BE.search(phrase):  # "the rules listed here" is short already
            continue
        if _AGENT.match(sentence.text, end):
            yield Spot(number, start, end, 'is passive. Start with what comes after "by".')
        elif sentence.complexity >= PLAIN_SENTENCE and not phrase.lower().endswith(_STATES):
            yield Spot(number, start, end, "is passive. Say who does it.")


# Of the kinds that advise other words, the first that claims a word keeps it.
REWORDED: dict[str, Finder] = {
    "house-style": _house_style,
    "buried-verb": _buried_verbs,
    "wordy-phrase": _wordy_phrases,
    "unexplained-acronym": _acronyms,
    "hard-word": _hard_words,
}
RECAST: dict[str, Finder] = {"noun-stack": _noun_stacks, "passive": _passives}
