import pytest

import bats


@pytest.fixture(scope="module")
def comparison(drafts):
    old, new = ("\n\n".join(paragraphs) for paragraphs in drafts)
    return bats.compare(old, {"final": new})


def test_splits_merges_additions_and_removals_are_aligned(comparison):
    found = comparison.changes.fillna({"paragraph_before": 0, "paragraph_after": 0})
    assert found[["kind", "paragraph_before", "paragraph_after"]].values.tolist() == [
        ["added", 0, 2],
        ["split", 2, 3],
        ["removed", 3, 0],
        ["reworded", 4, 4],
        ["merged", 5, 5],
    ]
    assert found["verdict"][[1, 3]].tolist() == ["simpler", "harder"]


def test_a_passage_has_the_score_that_it_gets_alone(comparison):
    split = comparison.changes.query("kind == 'reworded'").iloc[0]
    alone = bats.score([split["text_before"], split["text_after"]])["complexity"]
    assert split[["complexity_before", "complexity_after"]].tolist() == pytest.approx(alone.tolist())


def test_a_harder_passage_leads_the_report_whatever_the_whole_did(comparison):
    for shown in (" ".join(str(comparison).split()), comparison.to_html()):
        assert shown.index("Harder: reworded") < shown.index("Simpler: split into 2 sentences")
        assert "New hard words: " in shown and "necessitating" in shown
        assert "100%" not in shown.split("</style>")[-1]


def test_a_moved_paragraph_is_shown_as_moved(drafts):
    first, *others = drafts[0]
    comparison = bats.compare("\n\n".join(drafts[0]), "\n\n".join([*others, first]))
    assert comparison.changes[["kind", "text_after"]].values.tolist() == [["moved", first]]
    assert "Moved from paragraph 1 to 5" in str(comparison)


def test_an_unrelated_paragraph_is_no_rewording(drafts):
    new = [*drafts[0][:2], "Whales are large mammals. They sing to each other across the ocean.", *drafts[0][3:]]
    changes = bats.compare("\n\n".join(drafts[0]), "\n\n".join(new)).changes
    assert changes[["kind", "text_before", "text_after"]].values.tolist() == [
        ["removed", drafts[0][2], ""],
        ["added", "", new[2]],
    ]


def test_both_halves_of_a_split_belong_to_it_though_one_is_in_new_words(drafts):
    old = "The council will review the application, notwithstanding that the deadline has already elapsed."
    new = "The council will review the application. It does not matter that you are late."
    changes = bats.compare(*("\n\n".join([*drafts[0], each]) for each in (old, new))).changes
    assert changes[["kind", "text_after"]].values.tolist() == [["split", new]]


def test_changed_code_is_a_change_and_is_quoted_as_typed():
    old = "Run `make test` to check “it”.\n\n```\nfoo\n```"
    changes = bats.compare(old, old.replace("test", "clean"), markup="markdown").changes
    assert changes["text_after"].tolist() == ["Run `make clean` to check “it”."]


@pytest.mark.parametrize("word", ["Start", "Commence"])
@pytest.mark.parametrize(
    ("markup", "frame"),
    [
        ("markdown", "{} the server.\n\n```sh\ncd app\n{}\n```\n\nThen wait."),
        ("rst", "{} the server.\n\n.. code-block:: sh\n\n   cd app\n   {}\n\nThen wait."),
        ("html", "<p>{} the server.</p>\n<pre><code>cd app\n{}\n</code></pre>\n<p>Then wait.</p>"),
    ],
)
def test_a_changed_code_block_is_quoted_whether_or_not_the_prose_changed(markup, frame, word):
    old, new = frame.format("Start", "serve --port 80"), frame.format(word, "serve --port 8080")
    shown = " ".join(str(bats.compare(old, new, markup=markup)).split())
    assert "1 line went (“serve --port 80”) and 1 line came (“serve --port 8080”)" in shown
    assert "cd app" not in shown


def test_a_changed_link_is_not_passed_over():
    old = "Read [the guide](https://example.com/old) first."
    shown = " ".join(str(bats.compare(old, old.replace("old", "new"), markup="markdown")).split())
    assert "differ only in what is not prose" in shown


def test_a_document_that_repeats_itself_is_aligned_in_order(drafts):
    old, new = ("\n\n".join([each] * 60) for each in (drafts[0][1], drafts[1][2]))
    changes = bats.compare(old, new).changes
    assert changes["kind"].tolist() == ["split"] * 60
    assert changes["paragraph_before"].tolist() == changes["paragraph_after"].tolist()


def test_every_sentence_is_shown_once(prose):
    old = "\n\n".join(prose[:5])
    (passages,) = bats.compare(old, "\n\n".join(prose[3:8])).passages.values()
    before = [sentence for each in passages for sentence in each.before.sentences]
    assert sorted(before) == sorted(sentence.text for sentence in bats.explain(old).sentences)


LETTER = """\
We are writing to inform you that the weekly rent payable will be increased to £118 with effect from 6 April.

In the event that you are in receipt of Housing Benefit, you must notify the council at the earliest opportunity. \
Failure to do so may result in the accumulation of arrears.

Remedial works to the communal stairwell will commence on 12 May and will be of approximately three weeks' duration. \
Residents are requested to refrain from leaving bicycles in the vicinity during this period.

Should you wish to dispute the increase, representations must be submitted in writing within 28 days. We apologise \
for any inconvenience."""
REWRITTEN = """\
Your rent will go up to £118 a week on 6 April.

What you need to do

Do you get Housing Benefit? If so, tell the council as soon as you can. If you don't, you could fall behind.

Repairs to the stairs

We will start to fix the shared stairs on 12 May. The work should take about three weeks. Please do not leave bikes \
there until we finish.

If you think the new rent is wrong, write to us within 28 days. We are sorry for any trouble."""


def test_a_free_rewrite_with_new_headings_is_aligned_and_keeps_its_gain():
    comparison = bats.compare(LETTER, REWRITTEN)
    kinds = ["reworded", "added", "split", "reworded", "added", "split", "reworded", "reworded", "reworded"]
    assert comparison.changes["kind"].tolist() == kinds
    assert not comparison.changes["flags"].any() and comparison.texts["gain"].item() > 0


def test_a_flag_does_not_hide_from_a_writer_how_much_simpler_a_draft_is():
    comparison = bats.compare(LETTER, {"final": REWRITTEN.replace("£118", "£181")})
    shown, row = " ".join(str(comparison).split()), comparison.texts.iloc[0]
    assert "final is simpler than" in shown and "Check changed number: “£118” became “£181”" in shown
    assert f"final {row['complexity_after']:.2f} " in shown and f"final gains {-row['change']:+.3f} if" in shown


def test_a_flag_costs_its_passage_and_not_the_whole_gain():
    one = REWRITTEN.replace("£118", "£181")
    clean, one_flag, two_flags = bats.compare(LETTER, REWRITTEN, one, one.replace("three weeks", "three days")).texts[
        "gain"
    ]
    assert clean > one_flag > two_flags > clean / 3


def test_padding_a_long_text_earns_nothing():
    padded = f"Sure! Here you go.\n\n{LETTER}\n\nI hope this helps!"
    row = bats.compare(LETTER, padded).texts.iloc[0]
    assert "added text" in row["flags"] and row["gain"] <= 1e-9


def test_a_free_rewrite_may_not_take_a_number_from_elsewhere():
    comparison = bats.compare(LETTER, REWRITTEN.replace("28 days", "12 days"))
    assert comparison.texts["flags"].item() == "changed number: “28 days” became “12 days”"


def test_a_changed_number_is_shown_with_its_passage(drafts):
    old = "\n\n".join(drafts[0])
    comparison = bats.compare(old, old.replace("5 May", "9 May"))  # both numbers stand elsewhere too
    assert comparison.changes["flags"].item() == comparison.texts["flags"].item() == "changed number: “5” became “9”"
