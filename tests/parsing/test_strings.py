import numpy as np

from bats.parsing import Strings

WORDS = Strings.of(["The", "cat", "the", "cat"])


def test_selecting():
    assert WORDS[np.array([3, 0])].tolist() == ["cat", "The"]
    assert WORDS.isin("cat", "dog").tolist() == [False, True, False, True]


def test_lower_merges_codes():
    lower = WORDS.lower()
    assert (lower.values, lower.codes.tolist()) == (["the", "cat"], [0, 1, 0, 1])


def test_map_asks_once_per_value():
    asked = []
    assert WORDS.map(lambda word: asked.append(word) or len(asked), int).tolist() == [1, 2, 3, 2]


def test_no_strings():
    assert Strings.of([]).lower().isin("cat").tolist() == []
