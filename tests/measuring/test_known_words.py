from pathlib import Path

import pandas as pd
import pytest

import bats
from bats.running.options import Setup

TEXT = "The anticoagulant can cause a haemorrhage."


def known(text, entries):
    words = bats.ParsedTexts.of([text], resources=Setup({"known_words": entries}).resources).words
    return words.text[words.is_known].tolist()


@pytest.mark.parametrize(
    ("text", "entries", "expected"),
    [
        ("Biopsies hurt, said the Biopsy team.", ["BIOPSY"], ["Biopsies", "Biopsy"]),
        (
            "We titrated it, and are debugging the stent’s log.",
            ["titrate", "debug", "stent"],
            ["titrated", "debugging", "stent's"],
        ),
        ("A beta-blocker is one blocker.", "beta-blocker", ["beta-blocker", "blocker"]),
        ("The grant of probate came.", ["grant of probate"], ["grant", "probate"]),
        ("The stent is stentorian.", pd.Series(["stent", None]), ["stent"]),
    ],
)
def test_a_word_is_known_in_any_case_and_regular_form(text, entries, expected):
    assert known(text, entries) == expected


@pytest.mark.parametrize("model", bats.models.BUILT_IN)
def test_known_words_lower_the_score_and_show_in_the_signature(model):
    before, after = (bats.score(TEXT, model, known_words=words) for words in (None, ["anticoagulant", "haemorrhage"]))
    assert after.complexity[0] < before.complexity[0]
    assert "known-words:2@" in after.attrs["signature"] and "known-words" not in before.attrs["signature"]


def test_words_that_are_easy_or_absent_change_nothing():
    assert bats.score(TEXT, known_words=["the", "a", "can", "stent"]).complexity[0] == bats.score(TEXT).complexity[0]


def test_a_known_word_is_not_marked_as_hard():
    (sentence,) = bats.explain(TEXT, known_words=["anticoagulant"]).sentences
    assert [TEXT[start:end] for start, end in sentence.hard_words] == ["haemorrhage"]


def test_the_cache_keeps_runs_with_other_known_words_apart(monkeypatch, tmp_path):
    bats.score(TEXT)  # loads the parser from the usual cache
    monkeypatch.setenv("BATS_CACHE", str(tmp_path))
    for words in (None, ["anticoagulant"], ["haemorrhage"]):
        pd.testing.assert_frame_equal(*(bats.score(TEXT, known_words=words, cache=cache) for cache in (True, False)))


def test_a_path_is_not_a_list_of_words():
    with pytest.raises(bats.BatsError, match="read_text"):
        bats.score(TEXT, known_words=Path("terms.txt"))
