import numpy as np
import pandas as pd

from bats.text import read_prose, syllables, words


def flesch_kincaid(text):
    sentences = read_prose(text).sentences
    found = words("\n".join(sentences))
    return 0.39 * len(found) / len(sentences) + 11.8 * syllables(found).mean() - 15.59


def test_counts_agree_with_the_grades_published_in_clear(data):
    table = pd.read_excel(data / "clear/CLEAR_corpus_final.xlsx", sheet_name="Data").query("ID % 5 >= 2")
    assert np.corrcoef(table["Excerpt"].map(flesch_kincaid), table["Flesch-Kincaid-Grade-Level"])[0, 1] >= 0.97
