from pathlib import Path

import pandas as pd
import pytest

import bats
from bats.checking import CODES, Settings

EASY = """Tom was born in a small town by the sea. His dog is called Max. They go for a walk each day.
The shop is closed on Sunday, so they watch TV at home. Tom was tired. The school bus driver waved."""
HARD = "Remuneration is contingent upon the satisfactory adjudication of multifarious contractual stipulations."


def findings(text, code, **options):
    return [each for each in bats.check(text, **options) if each.code == code]


@pytest.mark.parametrize("model", ["default", "quick"])
def test_easy_prose_gets_none(model):
    assert bats.check(EASY, model) == []


@pytest.mark.parametrize(
    ("code", "text", "words", "suggestions"),
    [
        ("hard-sentence", HARD, HARD, []),
        ("long-sentence", "We ran " + "and ran " * 15 + "home.", "We ran " + "and ran " * 15 + "home.", []),
        ("hard-word", "It was an arduous day.", "an arduous", ["a hard", "a difficult", "a tough"]),
        ("wordy-phrase", "Prior to lunch, we sing.", "Prior to", ["Before"]),
        ("passive", "The form was signed by the boss.", "was signed", []),
        ("buried-verb", "We made a decision.", "made a decision", ["decided"]),
        ("noun-stack", "We changed the hospital staff safety policy.", "hospital staff safety policy", []),
        ("unexplained-acronym", "Read the SLA. Then sign the SLA.", "SLA", []),
    ],
)
def test_each_kind_is_found_where_it_stands(code, text, words, suggestions):
    [finding] = findings(f"The sun is hot.\r\n\r\nSo is 🔥 tea. {text}", code)
    column = len("So is 🔥 tea. ") + text.index(words) + 1
    assert (finding.line, finding.column, finding.end_line, finding.end_column) == (3, column, 3, column + len(words))
    assert (finding.text, finding.suggestions) == (words, suggestions)


@pytest.mark.parametrize(
    "text", ["He was woken by a loud noise.", "The doors must be locked by midnight.", "The cards were sent by post."]
)
def test_an_easy_passive_is_left_alone_unless_it_turns_round(text):
    assert bats.check(text) == []


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        ("allocated", ["Say who does it."]),
        ("located", []),
        ("adjudicated by Friday", ["Say who does it."]),
        ("adjudicated by somebody", ['Start with what comes after "by".']),
    ],
)
def test_the_advice_on_a_passive_fits_it(words, advice):
    found = findings(f"Notwithstanding multifarious contractual stipulations, the remuneration is {words}.", "passive")
    assert [each.message.partition(". ")[2] for each in found] == advice


def test_advice_names_all_that_a_suggestion_replaces():
    [finding] = findings("Take an\nanalgesic.", "hard-word")
    assert finding.advice == '"analgesic" is a hard word. For "an analgesic", try "a painkiller".'


def test_every_hard_sentence_is_listed_however_easy_the_rest():
    assert len(findings(f"{EASY} {HARD} " * 12, "hard-sentence")) == 12


def test_a_phrase_that_says_nothing_is_to_be_left_out():
    found = bats.check("It should be noted that we shut at six.")
    assert str(found) == 'text 1:1:1: wordy-phrase "It should be noted that" is wordy. Leave it out.'
    assert (found[0].text, found[0].suggestions) == ("It should be noted that we", ["We"])


def test_a_word_with_an_alternative_is_reported_at_each_use_and_a_term_at_its_first():
    text = "We purchase a sphygmomanometer. You purchase a sphygmomanometer."
    assert [each.text for each in findings(text, "hard-word")] == ["purchase", "sphygmomanometer", "purchase"]


def test_a_word_gets_one_finding():
    assert [each.code for each in bats.check("We act pursuant to the law.")] == ["wordy-phrase"]
    assert [each.code for each in bats.check("You have COPD now.")] == ["unexplained-acronym"]
    assert findings(f"{HARD[:-1]}, which you are required to sign.", "passive") == []


def test_names_code_and_headings_are_left_alone():
    text = "# Idempotent remuneration\n\nRun `utilize --prior to` at the World Health Organization Travel Office.\n"
    assert {each.code for each in bats.check(text, markup="markdown")} == {"hard-word"}


def test_a_quoted_sentence_shows_its_code():
    [finding] = findings(f"`a.b` {HARD.lower()}", "hard-sentence", markup="markdown")
    assert finding.message.startswith('"`a.b` remuneration is contingent upon..."')


def test_known_words_get_no_findings_and_show_in_the_signature():
    text = "You have hypertension and COPD."
    before, after = bats.check(text), bats.check(text, known_words=["hypertension", "COPD"])
    assert {each.text for each in before} >= {"hypertension", "COPD"}
    assert after == []
    assert after.signature != before.signature


def test_own_replacements_are_findings_even_for_easy_words():
    [finding] = bats.check("We like our customers.", settings=Settings(replacements={"customer": "guest"}))
    assert (finding.code, finding.text, finding.suggestions) == ("house-style", "customers", ["guests"])


def test_the_limits_for_a_file():
    limits = Settings(select=["hard-file", "high-grade"], max_file_complexity=0.6, max_grade=9)
    assert [each.code for each in bats.check(HARD, settings=limits)] == ["hard-file", "high-grade"]
    assert bats.check(EASY, settings=limits) == []
    assert bats.check(f"We sat down.\n\n<!-- bats: off -->\n{HARD}", settings=limits, markup="markdown") == []


def test_a_text_without_a_score_does_not_pass():
    french = "Nous sommes allés au marché pour acheter des légumes et du fromage."
    found = bats.check(["We sat down.", "", french], settings=Settings(select=["passive"]))
    assert [(each.file, each.code) for each in found] == [("text 3", "not-checked")]
    assert bats.check(f"<!-- bats: off -->\n\n{french}", markup="markdown") == []


@pytest.mark.parametrize(
    ("markup", "comment"),
    [
        ("markdown", "<!-- bats: {} -->"),
        ("markdown", "{{/* bats: {} */}}"),
        ("html", "<p><!-- bats: {} -->"),
        ("rst", ".. bats: {}"),
        ("latex", "% bats: {}"),
        ("asciidoc", "// bats: {}"),
        ("plain", "# bats: {}"),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_comment_switches_findings_off_for_a_passage(markup, comment, line_end):
    parts = ["Go prior to one.", comment.format("off"), "Go prior to two.", comment.format("on"), "Go prior to six."]
    found = findings((2 * line_end).join(parts), "wordy-phrase", markup=markup)
    assert [each.line for each in found] == [1, 9]


def test_a_comment_may_name_codes():
    text = "<!-- bats: off passive, hard-word -->\nIt was signed by Tom prior to lunch."
    assert [each.code for each in bats.check(text, markup="markdown")] == ["wordy-phrase"]


@pytest.mark.parametrize("example", ["```\n<!-- bats: off -->\n```", "Write `<!-- bats: off -->` here."])
def test_an_example_of_a_comment_switches_nothing(example):
    assert findings(f"{example}\n\nGo prior to one.", "wordy-phrase", markup="markdown")


@pytest.mark.parametrize(("words", "advice"), [("off pasive", '"passive"'), ("of", '"bats: off"')])
def test_a_mistyped_comment_is_a_mistake(words, advice):
    with pytest.raises(bats.BatsError, match=f"line 3: .*{advice}"):
        bats.check(f"Hello.\n\n<!-- bats: {words} -->", markup="markdown")


def test_a_comment_that_never_ends_switches_nothing():
    assert findings("Go prior to one. <!-- bats:" + " " * 20_000 + "!", "wordy-phrase", markup="html")


def test_python_checks_paths_as_the_command_does(write, found):
    write({"bats.toml": 'ignore = ["passive"]', "docs/a.md": "It was signed by Tom **prior to** lunch."})
    assert [each.to_dict() for each in bats.check(Path("docs"))] == found("docs") != []
    assert list(pd.DataFrame(bats.check([Path("docs/a.md")]))["code"]) == ["wordy-phrase"]
    with pytest.raises(bats.BatsError, match="Path"):
        bats.check("docs/a.md")


def test_the_docs_list_every_code():
    page = (Path(__file__).parents[2] / "docs/checking.md").read_text(encoding="utf-8")
    assert [code for code in CODES if f"| `{code}` |" not in page] == []
