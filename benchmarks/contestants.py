"""Time one program on one file of texts: `python contestants.py NAME TEXTS.json PIPELINE`.

This file runs in the peers' environment too, so it imports nothing of ours at the top. Each function loads its
program and returns what is timed.
"""

import json
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

Work = Callable[[list[str]], object]
TRADITIONAL = ["fre", "fkgl", "fog", "smog", "coleman_liau", "ari"]


def textdescriptives(pipeline: str) -> Work:
    import spacy
    from textdescriptives import extract_df

    nlp = spacy.load(pipeline)
    for component in ("descriptive_stats", "readability", "dependency_distance", "pos_proportions"):
        nlp.add_pipe(f"textdescriptives/{component}")
    return lambda texts: extract_df(nlp.pipe(texts))


def lftk(pipeline: str) -> Work:
    import spacy
    from lftk import Extractor

    nlp = spacy.load(pipeline)
    return lambda texts: Extractor(list(nlp.pipe(texts))).extract()


def stock_spacy(pipeline: str) -> Work:
    import spacy

    nlp = spacy.load(pipeline)
    return lambda texts: sum(map(len, nlp.pipe(texts)))


def textstat(pipeline: str) -> Work:
    import textstat

    names = ("flesch_reading_ease", "flesch_kincaid_grade", "gunning_fog", "smog_index", "coleman_liau_index")
    formulas = [getattr(textstat, name) for name in (*names, "automated_readability_index")]
    return lambda texts: [[formula(text) for formula in formulas] for text in texts]


def stock_roberta(pipeline: str) -> Work:
    """As the documentation of `transformers` has it: all twelve layers, in padded batches."""
    import torch
    from transformers import AutoModel, AutoTokenizer

    tokenizer, model = (kind.from_pretrained("FacebookAI/roberta-base") for kind in (AutoTokenizer, AutoModel))

    @torch.inference_mode()
    def encode(texts: list[str]) -> None:
        texts = sorted(texts, key=len)  # so that it wastes no time on padding
        for at in range(0, len(texts), 16):
            model(**tokenizer(texts[at : at + 16], padding=True, truncation=True, return_tensors="pt"))

    return encode


def snorkel_applier(pipeline: str) -> Work:
    import pandas as pd
    from snorkel.labeling import PandasLFApplier

    from bats import catalogue

    applier = PandasLFApplier(catalogue.load().labeling_functions())
    return lambda texts: applier.apply(pd.DataFrame({"text": texts}), progress_bar=False)


def ours(function: str, pipeline: str, **settings: object) -> Work:
    import bats

    return partial(getattr(bats, function), workers=1, **settings)


CONTESTANTS: dict[str, Callable[[str], Work]] = {
    "TextDescriptives": textdescriptives,
    "LFTK": lftk,
    "stock spaCy": stock_spacy,
    "textstat, six formulas": textstat,
    "stock roberta-base": stock_roberta,
    "bats rules in PandasLFApplier": snorkel_applier,
    "bats.labels": partial(ours, "labels"),
    "bats.score, quick": partial(ours, "score", model="quick"),
    "bats.score, default": partial(ours, "score"),
    "bats.score, deep": partial(ours, "score", model="deep"),
    "bats.score, paper": partial(ours, "score", model="paper"),
    "bats.explain": partial(ours, "explain"),
    "bats.measures": partial(ours, "measures"),
    "bats.readability": partial(ours, "readability"),
    "bats.readability, six formulas": partial(ours, "readability", only=TRADITIONAL),
}

if __name__ == "__main__":
    name, path, pipeline = sys.argv[1:]
    work, texts = CONTESTANTS[name](pipeline), json.loads(Path(path).read_text(encoding="utf-8"))
    work(["Everything was loaded by Dr. Ann Lee before the clock started, wasn't it?", "It starts now."])
    started = time.perf_counter()
    work(texts)
    print(time.perf_counter() - started)
