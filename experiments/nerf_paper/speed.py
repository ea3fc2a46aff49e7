"""Seconds for one call of each formula (Table 8), on passages as long as the paper's items A, B and C."""

import time
import timeit
from functools import partial
from itertools import product

import pandas as pd

import bats
from experiments.nerf_paper.formulas import ORIGINAL
from experiments.output import Results, published

COPIES = (1, 5, 10, 15, 20)
ITEMS = {
    "A": (
        "In that valley floods were frequent, and few winters ended without some village or other losing a bridge "
        "to the river. There were millers, who blamed the farmers for their ditches; there were farmers, who blamed "
        "the bishop for his weir; there was the bishop, who blamed the sins of both. Then, besides these ancient and "
        "respectable quarrels, there were ferrymen, pedlars, poachers, lawyers and innkeepers, who profited from "
        "every disaster. The people always turned out willingly to save a cow, a haystack or a child, often to save "
        "a neighbour, sometimes to save the church, but never to save the tax office. It happened, therefore, that "
        "on the second Sunday of March, 1741, the villagers, on hearing the bell, and seeing neither smoke above the "
        "roofs nor soldiers upon the northern road, hurried down with their ropes toward the meadow. When they came "
        "there, the reason for the alarm was plain to all who stood on the muddy bank."
    ),
    "B": (
        "The tablets contain paracetamol (a painkiller), starch, talc and colouring. These tablets do not contain "
        "lactose, gelatin (beef), gluten, nuts, sweeteners, caffeine, aspirin or alcohol. They are suitable, even if "
        "you have asthma, ulcers, or seasonal allergies. Speak to a doctor or pharmacist first before taking a dose "
        "if you already use any of the following prescription medicines: warfarin (an anticoagulant), "
        "carbamazepine, rifampicin or metoclopramide (for nausea)."
    ),
    "C": (
        "The estimator avoids the previously described identifiability problem by adding a weighted penalty term "
        "to the likelihood, motivated by ridge regression."
    ),
}


def run() -> Results:
    rows = []
    for (item, passage), formula, (nth, copies) in product(ITEMS.items(), ORIGINAL, enumerate(COPIES)):
        call = partial(bats.readability, " ".join([passage] * copies), formula)  # uncached, or it would time the disk
        seconds = min(timeit.repeat(call, timer=time.process_time, repeat=5, number=1))
        rows.append((item, copies, formula, seconds, published("speed")[item][formula][nth]))
    return Results({"speed": pd.DataFrame(rows, columns=["item", "copies", "formula", "seconds", "published"])})
