import json
import re
import shlex
from pathlib import Path

import docx
import pytest
import yaml

WORDY = "Go prior to lunch.\n"


def files(findings):
    return [finding["file"] for finding in findings]


def test_the_text_format_and_the_exit_statuses(run, write):
    write({"good.md": "We sat down.\n", "bad.md": f"# Lunch\n\n{WORDY}"})
    good, bad = run("check good.md"), run("check good.md bad.md")
    assert (good.exit_code, good.stdout, good.stderr) == (0, "", "No findings in 1 file.\n")
    assert bad.stdout == 'bad.md:3:4: wordy-phrase "prior to" is wordy. Try "before".\n'
    assert (bad.exit_code, bad.stderr) == (1, "1 finding in 1 of 2 files.\n")
    assert run("check bad.md --exit-zero").exit_code == 0
    for mistake in ("absent.md", "bad.md --select pasive", "bad.md -o bad.md --format text", "bad.md -o out.xlsx"):
        assert run(f"check {mistake}").exit_code == 2


def test_a_finding_in_json(write, found):
    write({"a.md": "Go prior\nto lunch."})
    assert found() == [
        {"file": "a.md", "line": 1, "column": 4, "end_line": 2, "end_column": 3, "code": "wordy-phrase"}
        | {"text": "prior\nto", "message": '"prior to" is wordy.', "suggestions": ["before"]}
    ]


def test_annotations_escape_what_github_would_read(run, write):
    write({"a,b 100%.md": WORDY, "bats.toml": 'replacements = {"prior to" = "50%\\n::stop"}'})
    assert run("check --format github").stdout == (
        "::error title=bats (house-style),file=a%2Cb 100%25.md,line=1,endLine=1,col=4,endColumn=11"
        '::"prior to" is not your house style. Try "50%25%0A::stop".\n'
    )


def test_sarif(run, write):
    write({"my docs/é.md": WORDY})
    assert run("check -o out.sarif").exit_code == 1
    log = json.loads(Path("out.sarif").read_text())
    [sarif] = log["runs"]
    [result] = sarif["results"]
    assert log["version"] == "2.1.0"
    assert sarif["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == result["ruleId"] == "wordy-phrase"
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "my%20docs/%C3%A9.md"},
        "region": {"startLine": 1, "startColumn": 4, "endLine": 1, "endColumn": 12, "snippet": {"text": "prior to"}},
    }
    assert json.loads(run("check --format sarif --select passive").stdout)["runs"][0]["results"] == []


def test_lines_are_paragraphs_in_word_and_rows_in_tables(write, found):
    letter = docx.Document()
    for paragraph in ("Dear Ann,", "We sat down.", WORDY.strip()):
        letter.add_paragraph(paragraph)
    letter.save("letter.docx")
    write({"rows.csv": f"id,text\n1,We sat down.\n2,{WORDY}"})
    assert [(each["line"], each["column"]) for each in found("letter.docx") + found("rows.csv")] == [(3, 4), (3, 4)]


def test_no_file_passes_in_silence(run, write, found):
    write({"docs/a.md": "We sat down.", "docs/old.doc": "?", "docs/empty.md": "```\ncode\n```"})
    assert [(each["file"], each["code"]) for each in found("docs")] == [("docs/old.doc", "not-checked")]
    result = run("check docs --exclude *.doc")
    assert result.exit_code == 0
    assert "No words to check in: docs/empty.md" in result.stderr


def test_excluded_and_ignored_paths(run, write, found, monkeypatch):
    pages = ["a.md", "build/b.md", "docs/c.md", "docs/api/d.md", "docs/x.tmp.md", "docs/keep.tmp.md"]
    write(dict.fromkeys(pages, WORDY))
    write({".git/HEAD": "", ".gitignore": "build/\n*.tmp.md\n!\n", "docs/.gitignore": "!keep.tmp.md\n"})
    write({"bats.toml": 'exclude = ["docs/api"]'})
    assert files(found()) == ["a.md", "docs/c.md", "docs/keep.tmp.md"]
    assert files(found("build docs/x.tmp.md")) == ["build/b.md", "docs/x.tmp.md"]
    named = run("check docs/api/d.md")
    assert (named.exit_code, named.stdout) == (0, "")
    assert "Excluded by the settings: docs/api/d.md" in named.stderr
    monkeypatch.chdir("docs")
    assert files(found()) == ["c.md", "keep.tmp.md"]


@pytest.mark.parametrize(("name", "opening"), [("bats.toml", ""), ("pyproject.toml", "\ufeff[tool.bats]\r\n")])
def test_settings(write, found, name, opening):
    settings = 'max-sentence-words = 3\nignore = ["wordy-phrase"]\nper-file-ignores = {"b.*" = ["long-sentence"]}'
    write({"a.md": WORDY, "b.md": WORDY, name: opening + settings})

    def codes(line):
        return [each["code"] for each in found(line)]

    assert codes("a.md b.md") == ["long-sentence"]
    assert codes("a.md --isolated") == codes("a.md --select wordy-phrase") == ["wordy-phrase"]
    assert codes("a.md --ignore long-sentence") == []


def test_settings_are_found_from_outside_their_project(write, found, monkeypatch):
    write({"pyproject.toml": "not toml [", "site/bats.toml": 'ignore = ["wordy-phrase"]', "site/docs/a.md": WORDY})
    assert found("site/docs") == []
    assert found("site/docs --isolated") != []
    write({"other/bats.toml": ""})
    monkeypatch.chdir("other")
    assert found("../site/docs") == []


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("max-sentence-word = 3", 'Did you mean "max-sentence-words"'),
        ("max-sentence-complexity = 70", "from 0 to 1"),
        ('known-words = "one"', "a list of strings"),
        ('ignore = ["pasive"]', 'Did you mean "passive"'),
        ('catalogue = "rules"', 'no setting is called "catalogue"'),
        ('grammar = "local"', 'no setting is called "grammar"'),
        ("select = [", "not valid TOML"),
    ],
)
def test_a_wrong_setting_is_a_mistake(run, write, line, advice):
    write({"a.md": WORDY, "bats.toml": line})
    result = run("check a.md")
    assert result.exit_code == 2
    assert re.fullmatch(f"bats: .*bats.toml: .*{advice}.*\n", result.stderr)


def test_known_words_reach_score_and_explain_alike(run, write, found):
    write({"a.txt": "You have hypertension.", "bats.toml": 'known-words = ["hypertension"]'})
    scored, explained, plain = (
        json.loads(run(f"{line} a.txt --format jsonl").stdout) for line in ("score", "explain", "explain --isolated")
    )
    assert scored["complexity"] == pytest.approx(explained["complexity"], abs=1e-4)
    assert explained["complexity"] < plain["complexity"]
    assert explained["signature"] != plain["signature"]
    assert explained["sentences"][0]["replacements"] == found("a.txt") == []


def test_the_pre_commit_hook_checks_the_files_that_it_is_given(run, write):
    [hook] = yaml.safe_load((Path(__file__).parents[2] / ".pre-commit-hooks.yaml").read_text())
    write({"a.md": WORDY})
    assert [name for name in ("a.md", "a.py", "requirements.txt") if re.search(hook["files"], name)] == ["a.md"]
    assert run(shlex.join(shlex.split(hook["entry"])[1:]), "a.md").exit_code == 1
