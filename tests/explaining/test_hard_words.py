import pytest

import bats
from bats.models.explanations.hard_words import HARD, rate_words


def hard_words(text, model="quick", **options):
    sentences = bats.explain(text, model, **options).sentences
    return [text[start:end] for sentence in sentences for start, end in sentence.hard_words]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Dear Mr Patel,\n\nHaematuria can mean trouble.\n\nYours faithfully,\n\nAnn", ["Haematuria"]),
        ("You may get pruritus or xerostomia.", ["pruritus", "xerostomia"]),
        ("Haematuria went away.", ["Haematuria"]),
        ("Glaucoma is common. Oluwaseun has it.", ["Glaucoma"]),
        ("THE SCAN SHOWED A HAEMATOMA.", ["HAEMATOMA"]),
        ("YOU MAY GET PRURITUS OR XEROSTOMIA.", ["PRURITUS", "XEROSTOMIA"]),
        ("The scan showed glomerulosclerotic changes.", ["glomerulosclerotic"]),
        ("Write to the Arbitrator about it.", ["Arbitrator"]),
        ("You need an ECG, and it is URGENT.", ["ECG"]),
        ("It was a post-prandial walk.", ["post-prandial"]),
    ],
)
def test_hard_words_are_marked_whether_listed_or_not(text, expected):
    assert hard_words(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Hi Siobhan, we met Okonkwo and Nguyen in Ouagadougou.",
        "Dear Ms Wojciechowski,",
        "Chidi Okonkwo lives in Leeds.",
        "Thanks, Xiomara!",
        "Okonkwo smiled.",
        "Use setTimeout now.",
        "Okonkwo said that he was late.",
        "Kowalczyk is here. We like Kowalczyk.",
        "dear mr patel, we are in leeds.",
        "Write to us at SW1A 1AA, or at Davis, CA 95616.",
        'Open a".pdf or report_v2.docx now.',
        "Go to https://example.org/xyzzy or mail qzx@example.org.",
        "It isn't there, and they wouldn't come.",
        "Send the PDF to the NHS.",
        "The colour of the programme is grey.",
    ],
)
def test_names_greetings_and_codes_are_never_hard(text):
    assert hard_words(text) == []


def test_inline_code_is_never_hard():
    assert hard_words("Run `kubectl defenestrate` to ameliorate it.", markup="markdown") == ["ameliorate"]


def test_every_model_marks_the_same_words(prose):
    assert hard_words(prose[-1], "paper") == hard_words(prose[-1], "default") == hard_words(prose[-1]) != []


def test_it_tells_hard_from_easy_among_words_that_it_never_saw(data):
    trial = bats.corpora.load("complex", "dev")
    marked = rate_words(trial["word"].tolist()).difficulty >= HARD
    assert marked[trial["score"] >= 0.4].mean() >= 0.85
    assert marked[trial["score"] <= 0.25].mean() <= 0.07
