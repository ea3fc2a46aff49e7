import pytest

import bats
from bats import ParsedTexts

measures = bats.catalogue.load().measures


def found(name, text, unit="text", known=()):
    texts = ParsedTexts.of([text], resources=bats.measuring.Resources(known_words=frozenset(known))).split(unit)
    measured = measures[name](texts)
    units = measured.evidence(True)
    assert measured.values.sum() == len(units)
    return [
        texts.batch.sentences[at][start:end] for at, (start, end) in zip(units.sentence, units.offsets(), strict=True)
    ]


EXAMPLES = [
    ("wordy_phrases", "In the event that it rains, stay in.", ["In the event that"]),
    ("wordy_phrases", "They made use of it on a daily basis.", ["made use of", "on a daily basis"]),
    ("wordy_phrases", "The majority of the staff left.", ["The majority of"]),
    ("wordy_phrases", "Put them in order, to be safe. Keep them in order. To do so is easy.", []),
    ("buried_verbs", "We carried out a full review of the plan.", ["carried out a full review of"]),
    ("buried_verbs", "A decision has been made on the removal of waste.", ["decision has been made", "the removal of"]),
    ("buried_verbs", "Make a payment plan. The decision was easy.", []),
    ("noun_stacks", "We changed the hospital staff safety policy.", ["hospital staff safety policy"]),
    ("noun_stacks", "The school bus driver gave the children water.", []),
    ("unexplained_acronyms", "Your COPD needs an MRI.", ["COPD", "MRI"]),
    ("unexplained_acronyms", "She shook her head at the BBC and Henry VIII on TV.", []),
    ("unexplained_acronyms", "The CBT helped. It is cognitive behavioural therapy.", []),
]


@pytest.mark.parametrize("case", [str, str.upper, str.lower])
@pytest.mark.parametrize(("name", "text", "phrases"), EXAMPLES)
def test_the_evidence_is_the_phrases_in_any_case(name, text, phrases, case):
    assert found(name, case(text)) == list(map(case, phrases))


@pytest.mark.parametrize(
    "text",
    [
        "The ECG is quick. An electrocardiogram (ECG) does not hurt.",
        "You need an ECG (a test of the heart). The ECG is quick.",
        "ECG stands for electrocardiogram. Two ECGs are enough.",
        "The Department for Work and Pensions pays. Ask the DWP's staff.",
        "Do NOT touch. WARNING: the PLATES are HEATED.",
    ],
)
@pytest.mark.parametrize("unit", ["text", "sentence"])
def test_an_acronym_is_explained_anywhere_in_its_text(text, unit):
    assert found("unexplained_acronyms", text, unit) == []


def test_an_acronym_counts_once_in_each_part_and_not_at_all_if_known():
    text = "The SLA is short. Read the SLA-based terms and the SLA."
    assert found("unexplained_acronyms", text) == ["SLA"]
    assert found("unexplained_acronyms", text, "sentence") == ["SLA", "SLA-based"]
    assert found("unexplained_acronyms", text, known=["sla"]) == []


def test_one_text_explains_nothing_in_another():
    texts = ["The World Trade Organization met in order", "To join the WTO is hard."]
    table = bats.measures(texts, only=["unexplained_acronyms", "wordy_phrases"])
    assert table["unexplained_acronyms"].tolist() == [0, 1]
    assert table["wordy_phrases"].tolist() == [0, 0]
