import json
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bats
from bats.catalogue import Feature, Quantity, Rule, Rules
from bats.models import RatingScale
from bats.models.terms import Steps, Trees
from bats.views.explanation.rows import Flat

PASSIVE = "The ball was thrown by Sam."
FEATURE = Feature("no passive voice", advice="Say who does what.")
RULES = Rules([Rule("passive", Quantity("passive_clauses"), ">", 0, "complex", FEATURE)])


def passive_model(base, term, unit="sentence"):
    """A model small enough to work out on paper."""
    return replace(bats.load(), name="tiny", terms=(term,), base=base, unit=unit, link="clip", interval=None)


def quoted(explanation, spans):
    return [explanation.text[start:end] for start, end in spans]


def test_reasons_add_up_to_the_score_and_come_largest_first(model, notice):
    texts = [notice, *notice.split(". "), "Go."]
    for explanation, score in zip(bats.explain(texts, model), bats.score(texts, model).complexity, strict=True):
        contributions = [reason.contribution for reason in explanation.reasons]
        assert explanation.complexity == score == pytest.approx(explanation.base + sum(contributions), abs=1e-9)
        assert contributions == sorted(contributions, key=abs, reverse=True)
        for reason in filter(lambda reason: reason.findings, explanation.reasons):
            assert sum(finding.contribution for finding in reason.findings) == pytest.approx(reason.contribution)


def test_a_sentence_counts_by_its_share_of_the_words():
    explanation = bats.explain(f"Tom ran home fast. {PASSIVE}", passive_model(0.2, Steps(RULES, np.array([0.5]))))
    [reason] = explanation.reasons
    assert (reason.contribution, reason.value) == (pytest.approx(0.5 * 6 / 10), 1)
    assert reason.rule == "Sentence 2 has 1 verb in the passive voice"
    assert reason.findings[0].rule.endswith(": 1 (over 0) in sentence 2")
    assert quoted(explanation, reason.spans) == reason.words == ["was thrown"]
    assert [(each.complexity, each.feature) for each in explanation.sentences] == [(0.2, None), (0.7, reason.feature)]


def test_a_tree_credits_a_rule_that_did_not_fire():
    stump = Trees(RULES, np.array([0]), np.zeros(3, int), np.array([[1, 2], [1, 1], [2, 2]]), np.array([0, -0.1, 0.3]))
    active, passive = bats.explain(["Sam threw it.", PASSIVE], passive_model(0.5, stump, "text"))
    assert (active.reasons[0].contribution, active.reasons[0].spans) == (-0.1, [])
    assert active.reasons[0].rule == "This sentence has few passive verbs or none, which makes it easier"
    assert active.reasons[0].findings[0].rule.endswith(": 0 (at most 0)")
    assert (passive.reasons[0].contribution, passive.reasons[0].words) == (0.3, ["was thrown"])


def test_a_sum_past_the_end_of_the_scale_still_adds_up():
    explanation = bats.explain(PASSIVE, passive_model(0.8, Steps(RULES, np.array([0.5]))))
    assert [reason.contribution for reason in explanation.reasons] == pytest.approx([0.5, -0.3])
    assert "-0.300  limit of the scale\n= 1.000" in str(explanation)


def test_a_score_is_read_on_the_scale_of_its_training_ratings():
    own = passive_model(0.2, Steps(RULES, np.array([0.3])))
    assert "about B1" in bats.explain(PASSIVE, replace(own, scale=RatingScale(0, 2, ("A2", "B1", "B2")))).meaning


def test_sentences_score_as_they_would_alone(model, notice):
    explanation = bats.explain(notice, model)
    alone = bats.score([notice[each.start : each.end] for each in explanation.sentences], model).complexity
    assert [each.complexity for each in explanation.sentences] == pytest.approx(list(alone))
    assert alone.idxmax() == 2


def test_hard_words_are_found_even_in_a_text_that_is_easy_overall(model, notice):
    explanation = bats.explain("The cat sat on the mat. It's a big cat. If you need help, ask. " * 30 + notice, model)
    hard = quoted(explanation, [span for sentence in explanation.sentences for span in sentence.hard_words])
    assert {"aforementioned", "necessitate", "contractual", "workstations"} & set(hard)
    assert not {"the", "of", "'s", ",", "cat", "need", "help"} & set(hard)


@pytest.mark.parametrize(
    ("fault", "cause"),
    [("You have haematuria and dysuria.", "haematuria"), ("We sat down and " * 12 + "we ate.", None)],
)
def test_easy_sentences_do_not_cancel_the_advice_on_a_hard_one(fault, cause):
    explanation = bats.explain("We ran home. It was fun. " * 8 + fault)
    reason = next(each for each in explanation.reasons if (cause or fault) in quoted(explanation, each.spans))
    assert (reason.sentence, reason.contribution > 0) == (17, True)
    assert reason.advice in " ".join(str(explanation).split())
    added = {each.feature: each.contribution for each in explanation.reasons}
    assert added[f"{reason.feature} in the other sentences"] < -reason.contribution
    assert explanation.base + sum(added.values()) == pytest.approx(explanation.complexity, abs=1e-9)
    flat = Flat.of(bats.load())
    row = dict(zip(flat.columns, flat.row(explanation), strict=True))
    assert row["base"] + sum(row[name] for name in flat.features) == pytest.approx(row["complexity"], abs=1e-9)


def test_a_fault_that_is_nearly_cancelled_still_leads_the_advice():
    hard = "Employees whose contractual obligations necessitate attendance must submit documentation. "
    for easy in range(6):
        reasons = bats.explain(hard + "We ran home. " * easy).reasons
        assert max(reasons, key=lambda reason: reason.contribution).feature == "hard words"


def test_company_does_not_change_an_explanation(model, notice):
    texts = [None, notice, "", PASSIVE, "?!"]
    together = bats.explain(texts, model)
    assert together == [bats.explain(text, model) for text in texts]
    assert [each.note for each in together] == ["missing text", None, "empty text", None, "no words"]


@pytest.mark.parametrize(
    ("markup", "text", "span"),
    [
        ("plain", "😀😀 It’s late.\r\n\r\nThe  ball was\r\nthrown by Sam.", "was\r\nthrown"),
        ("markdown", "# Play\n\n```\nit was run\n```\n\nThe [ball](http://a.b/c) **was thrown** by Sam.", "was thrown"),
        ("html", "<style>p {}</style><p>Tom &amp; Al ran.<p>The <i>ball</i> was&nbsp;thrown.", "was&nbsp;thrown"),
    ],
)
def test_offsets_refer_to_the_text_as_given(markup, text, span):
    explanation = bats.explain(text, passive_model(0.2, Steps(RULES, np.array([0.5]))), markup=markup)
    assert quoted(explanation, explanation.reasons[0].spans) == [span]


FRAGMENTS = ["It was seen", "the", "notwithstanding", "Dr. Who", "4.5%", ".", "?", " ", " ", "\n\n", "😀", "<b>", "*"]


@settings(max_examples=30)
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=25).map("".join), st.sampled_from(["plain", "markdown", "html"]))
def test_any_text_is_explained_in_every_form(model, text, markup):
    explanation = bats.explain(text, model, markup=markup)
    assert json.loads(json.dumps(explanation.to_dict(), allow_nan=False)) == explanation.to_dict()
    assert all(0 <= start < end <= len(text) for reason in explanation.reasons for start, end in reason.spans)
    shown = explanation.note or f"{explanation.complexity:.2f}"
    assert all(shown in form for form in (str(explanation), explanation.to_prompt(), explanation.to_html()))
