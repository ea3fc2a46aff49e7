import pytest

import bats

ENGLISH = [
    "mat",
    "Mat",
    "pan",
    "Hi!",
    "men die",
    "den",
    "ante",
    "fin",
    "Tiotropium plus LABA / ICS versus LABA / ICS",
    "tiotropium, olodaterol, umeclidinium, vilanterol",
    "Budesonide plus formoterol versus salbutamol",
    "NSAID vs DMARD",
    "José García López",
    "Los Angeles",
    "SAVE",
    "kubectl apply nginx yaml",
    "Rio de Janeiro is in Brazil.",
    "Her fiancé ordered a soufflé at the café.",
    "Esophagogastroduodenoscopy revealed pseudomembranous enterocolitis.",
]
OTHERS = [
    "Ich habe heute leider keine Zeit für dich.",
    "ICH HABE HEUTE LEIDER KEINE ZEIT FÜR DICH.",
    "Der Hund ist im Garten.",
    "El perro come en la casa.",
    "Le chat est sur la table.",
    "Il gatto dorme sul divano.",
    "De kat zit op de mat en het is warm.",
    "Jeg har ikke tid for meget arbejde i dag, og det ved hun godt.",
    "Minulla ei ole tänään aikaa.",
    "Watoto wanacheza na mpira katika uwanja wa shule.",
    "Muchas gracias",
    "Мы живём у моря.",
    "Привет",
    "这是一个中文句子。",
    "Lorem ipsum dolor sit amet, consectetur adipiscing elit.",
]


def test_short_words_names_and_jargon_are_english():
    found = bats.score(ENGLISH)
    assert [text for text, note in zip(ENGLISH, found["note"].notna(), strict=True) if note] == []


@pytest.mark.parametrize("function", [bats.score, bats.readability])
def test_other_languages_get_a_note_and_no_figure(function):
    found = function(OTHERS)
    assert [text for text, note in zip(OTHERS, found["note"], strict=True) if note != "not English"] == []
    assert found.filter(["complexity", "grade", "nerf", "fkgl", "fre"]).isna().all(axis=None)
