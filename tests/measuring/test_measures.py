import json
from pathlib import Path

import numpy as np
import pytest

import bats

CASES = [json.loads(line) for line in Path(__file__).parents[1].joinpath("text/counting.jsonl").open(encoding="utf-8")]


def measure(name, text, **options):
    return bats.measures(text, only=name, **options).iloc[0, 0]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_counting_cases(case):
    markup = case["kind"] if case["kind"] in ("markdown", "html") else "plain"
    counts = bats.readability(case["text"], only="counts", markup=markup).iloc[0]
    for name, expected in case["expect"].items():
        assert (counts[name] if name in counts else measure(f"{name}_clauses", case["text"])) == expected


@pytest.mark.parametrize(
    ("text", "clauses"),
    [
        ("The window was broken. We fixed it.", 1),
        ("The house is being painted.", 1),
        ("He got arrested last night.", 1),
        ("The forms must not be signed in pencil.", 1),
        ("The keys have been found, but the wallet was never returned.", 2),
        ("The bridge was built in 1920.", 1),
        ("Was it signed?", 1),
        ("The cake was also not eaten.", 1),
        ("She leads by example.", 0),
        ("They have finished the work.", 0),
        ("The children are tired.", 0),
    ],
)
def test_passive_clauses(text, clauses):
    assert measure("passive_clauses", text) == clauses


@pytest.mark.parametrize(
    ("text", "clauses"),
    [
        ("Call us if the pain returns.", 1),
        ("If it rains, we stay, and if it snows, we ski.", 2),
        ("You may go provided that you are back by ten.", 1),
        ("You may go, provided you are back by ten.", 1),
        ("You can stay as long as you keep quiet.", 1),
        ("Should you need help, ring the bell.", 1),
        ("Were I in your place, I would resign.", 1),
        ("We would have left had we known.", 1),
        ("He agreed on condition that we pay.", 1),
        ("Take a coat in case it rains.", 1),
        ("I wonder if she will come.", 0),
        ("I do not know if it works.", 0),
        ("The nurse asked him if he smoked.", 0),
        ("Check if the door is locked.", 0),
        ("He looks as if he has seen a ghost.", 0),
        ("Should we go now?", 0),
        ("Had a great time at the lake.", 0),
        ("The rope is as long as the boat.", 0),
        ("The law provided that all men must serve.", 0),
        ("She left without a word.", 0),
        ("I suppose he is right.", 0),
    ],
)
def test_conditional_clauses(text, clauses):
    assert measure("conditional_clauses", text) == clauses


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("past_perfect_verbs", "She had left, and he had been waiting.", 2),
        ("past_perfect_verbs", "The door was opened, and she has left.", 0),
        ("past_perfect_verbs", "She'd have gone.", 0),
        ("passive_sentence_share", "The door was opened by Tom. We went in.", 0.5),
        ("infrequent_words(dog)", "The okapi, the man's okapi!", 2),
        ("beginner_word_ratio", "The dog eats ubiquitous bread", 0.8),
        ("academic_word_ratio", "We assessed the concepts", 0.5),
        ("tree_depth", "The dog of the dog of the dog ran.", 6),
        ("tokens_before_main_verb", "The old man slept. Go home.", 1.5),
        ("longest_sentence", "Stop. I can't go part-time.", 4),
        ("many_syllable_share(3)", "A banana is yellow.", 0.25),
        ("max_age_of_acquisition", "The null dog", 11.53),
        ("negations", "I do not and never will.", 2),
        ("same_entity_gap_in_sentences", "London is big. It rains. We like London.", 2),
        ("same_entity_gap_in_paragraphs", "London is big.\n\nWe like London.", 1),
        ("entity_returns_across_sentences(3)", "London is big. It rains. We like London.", 0),
        ("entity_spacing_in_sentence", "We flew from London to Paris.", 1),
        ("distinct_entities_per_paragraph", "We saw London and Paris.\n\nIt rained.", 1),
        ("entity_variety", "It rained.", 0),
    ],
)
def test_measure_values(name, text, value):
    assert measure(name, text) == pytest.approx(value)


def test_an_undefined_measure_is_nan_and_its_rules_abstain():
    assert np.isnan(measure("max_age_of_acquisition", "Xqzt."))
    assert (bats.labels("Xqzt.").filter(like="age_of_acquisition") == -1).all(axis=None)


def test_tokenised_text_measures_like_ordinary_text():
    tokenised = "Adam 's dog -LRB- a collie -RRB- did n't bark , so we left ."
    first, second = bats.measures([tokenised, "Adam's dog (a collie) didn't bark, so we left."]).to_numpy()
    np.testing.assert_array_equal(first[:-1].astype(float), second[:-1].astype(float))


def test_every_measure_varies_or_is_defined_on_real_prose(prose):
    measured = bats.measures([*prose, "\n\n".join(prose), "Paris loves Paris, and so did Marie."])
    undefined = measured.drop(columns="note").isna().all()
    assert set(undefined.index[undefined]) == set(measured.attrs["not_measured"])
    assert set(measured.attrs["not_measured"]) == {"grammar_errors", "grammar_error_ratio"}


@pytest.mark.parametrize(
    "contents",
    [
        "dog\t4.9\t6.5\nidea\t1.6\t2.5\n",
        "word,imageability\r\nDog,6.5\r\nidea,2.5\r\n",
        "My ratings,,\nword,kind,rating\ndog,noun,6.5\nhas,verb,NA\nidea,noun,2.5\n",
        "Word;Value\ndog;6,5\nidea;2,5\n",
        "word rating\ndog 6,5\nidea   2,5\nice cream 7\n",
        "word,sd,n,Imageability\ndog,1,20,6.5\nidea,1,20,2.5\n",
    ],
)
def test_a_file_replaces_a_lexicon(tmp_path, contents):
    (tmp_path / "megahr.en").write_text(contents)
    assert measure("mean_imageability", "A dog has no idea.", lexicons={"imageability": tmp_path / "megahr.en"}) == 4.5


def test_a_word_list_replaces_a_lexicon(tmp_path):
    (tmp_path / "words.txt").write_text("dog\nbark\n")
    assert measure("academic_word_ratio", "The dogs barked.", lexicons={"academic": tmp_path / "words.txt"}) == 0.5


def test_the_authors_own_layout_gives_the_rating_and_not_the_first_number(tmp_path):
    (tmp_path / "ages.csv").write_text("Word,OccurTotal,Rating.Mean,Rating.SD\ndog,22,2.8,1.2\n")
    assert measure("max_age_of_acquisition", "A dog.", lexicons={"age_of_acquisition": tmp_path / "ages.csv"}) == 2.8


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        ("dog,3\ncat,young\n", r"ages\.csv, line 2"),
        ("word,age\ndog,about 3\ncat,4\n", "line 2"),
        ("dog\ncat\n", "no entries"),
        ("\n", "no entries"),
        ("dog,22,3\ncat,20,4\n", "which of 3 columns"),
    ],
)
def test_a_broken_lexicon_names_the_cause(tmp_path, contents, message):
    (tmp_path / "ages.csv").write_text(contents)
    with pytest.raises(bats.BatsError, match=message):
        measure("max_age_of_acquisition", "A dog.", lexicons={"age_of_acquisition": tmp_path / "ages.csv"})


def test_a_misspelt_lexicon_is_not_ignored(tmp_path):
    (tmp_path / "ages.csv").write_text("dog,3\n")
    with pytest.raises(bats.BatsError, match='Did you mean "age_of_acquisition"'):
        bats.score("A dog.", lexicons={"age_of_aquisition": tmp_path / "ages.csv"})


def test_a_comparison_that_could_only_be_false_is_refused():
    words = bats.ParsedTexts.of(["The cat sat."]).words
    for slip in (lambda: words == "the", lambda: words.count() == 3, lambda: words.where(words.text.lower == "the")):
        with pytest.raises(TypeError):
            slip()
