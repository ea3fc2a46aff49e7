import pytest

import bats
from bats.comparing import networks, quality

SOURCE = "The central bank raised its benchmark rate to curb inflation."
OUTPUTS = {
    "copy": SOURCE,
    "true": "The central bank put up its main rate to slow price rises.",
    "false": SOURCE.replace("raised", "cut"),
    "unrelated": "My dog likes fish.",
    "empty": "",
}


@pytest.fixture(scope="module", autouse=True)
def models(absent):
    try:
        networks.load()
    except bats.BatsError as error:
        absent(str(error))


@pytest.fixture(scope="module")
def comparison():
    with pytest.warns(UserWarning, match="got no score"):
        return bats.compare([SOURCE] * 2, {name: [text] * 2 for name, text in OUTPUTS.items()}, meaning=True)


@pytest.fixture(scope="module")
def texts(comparison):
    return comparison.texts.groupby("system").first()


def test_a_true_rewrite_beats_a_false_light_edit(texts):
    meaning, scores = texts["meaning"], texts["quality"]
    assert meaning["copy"] == 1 > meaning["true"] > meaning["false"] > meaning["unrelated"] >= meaning["empty"] == 0
    assert scores["true"] > scores["false"] > scores["unrelated"] >= scores["empty"]


def test_a_contradiction_is_quoted_and_earns_no_gain(texts):
    assert texts.loc["false", "flags"] == f"contradiction: “{OUTPUTS['false']}”"
    assert texts.loc["true", "flags"] == "" and texts.loc["false", "gain"] <= 0 < texts.loc["true", "gain"]


def test_quality_is_that_of_a_copy_plus_its_parts(texts):
    total = texts.loc["copy", "quality"] + texts[quality.PART_COLUMNS].sum(axis=1)
    assert texts["quality"].tolist() == pytest.approx(total.tolist())
    assert all(curve["heights"] == sorted(curve["heights"]) for curve in quality.fitted()["curves"].values())


def test_reports_lead_with_quality(comparison):
    best = comparison.summary["quality"].idxmax()
    for shown in (str(comparison), comparison.to_html()):
        assert f"{best} has the highest quality" in shown and "fluency" in shown
    assert comparison.to_markdown().startswith("| System | Quality | Gain |")
    assert "|quality:" in comparison.signature


def test_entailment_clears_a_wrong_flag_but_not_a_changed_value():
    sources = ["Smoking is prohibited on the premises.", "Wait for 48 hours."]
    outputs = ["You cannot light a cigarette in the building.", "Wait for 49 hours."]
    without, with_meaning = (bats.compare(sources, outputs, meaning=each).texts["flags"] for each in (False, True))
    assert "unrelated text" in without[0] and with_meaning[0] == ""
    assert "changed number" in with_meaning[1]


def test_in_a_long_text_only_the_passage_that_contradicts_is_flagged(drafts):
    old = "\n\n".join(drafts[0])
    comparison = bats.compare(old, old.replace("is closed", "is open").replace("Call us", "Ring us"), meaning=True)
    assert comparison.changes["flags"].tolist() == ["contradiction: “The library is open on Sundays.”", ""]
    assert len(comparison.readings) == 2  # the passages that stayed need no model
    assert "Its quality is" in str(comparison)


def test_the_shortcuts_give_what_the_models_give_plainly():
    import torch

    from bats.models.hub import load_pretrained

    pairs = [(SOURCE, OUTPUTS["true"]), (SOURCE * 12, OUTPUTS["false"]), ("It rained.", "The day was cold.")]
    tokeniser, network = load_pretrained(*networks.ENTAILMENT, "AutoModelForSequenceClassification")
    with torch.no_grad():
        for pair in pairs:
            plain = network(**tokeniser(*pair, return_tensors="pt").to(network.device)).logits.float().softmax(1)
            assert networks.entailment([pair])[0] == pytest.approx(plain[0, [0, 2]].tolist(), abs=0.01)
        tokeniser, network = load_pretrained(*networks.LANGUAGE_MODEL, "AutoModelForCausalLM")
        ids = tokeniser(tokeniser.bos_token + SOURCE, return_tensors="pt")["input_ids"].to(network.device)
        total, count = networks.surprisal([SOURCE * 3, SOURCE])[1]
        assert total / count == pytest.approx(network(ids, labels=ids).loss.item(), rel=0.02)
