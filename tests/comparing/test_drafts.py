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


def test_moved_sentences_are_unchanged_and_every_sentence_is_shown_once(prose):
    old, new = "\n\n".join(prose[:5]), "\n\n".join(reversed(prose[:5]))
    assert bats.compare(old, new).changes.empty
    (passages,) = bats.compare(old, "\n\n".join(prose[3:8])).passages.values()
    before = [sentence for each in passages for sentence in each.before.sentences]
    assert sorted(before) == sorted(sentence.text for sentence in bats.explain(old).sentences)


def test_a_changed_number_is_shown_with_its_passage(drafts):
    old = "\n\n".join(drafts[0])
    comparison = bats.compare(old, old.replace("5 May", "9 May"))  # both numbers stand elsewhere too
    assert comparison.changes["flags"].item() == comparison.texts["flags"].item() == "changed number: “5” became “9”"
