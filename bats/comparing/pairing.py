"""Lining up each system's texts with the source's."""

import warnings
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Unpack

import pandas as pd

from bats.comparing.comparison import Comparison
from bats.comparing.profiles import profile
from bats.files.cells import distinct
from bats.measuring import text_to_score
from bats.running.options import ModelChoice, Options, Setup, Text, Texts, is_single
from bats.support.errors import BatsError


def compare(
    source: Texts,
    *systems: Texts | Mapping[str, Texts],
    model: ModelChoice = None,
    seed: int = 0,
    **options: Unpack[Options],
) -> Comparison:
    """Compare a source with its simplifications, text by text. A dict or a DataFrame names the systems."""
    setup = Setup(options)

    def listed(texts: Any) -> list[Text]:
        if isinstance(texts, Mapping | pd.DataFrame):
            raise BatsError("The source and each system must be a string, a list of strings or a Series.")
        markup = options.get("markup", "plain")
        return [Text(text_to_score(text), markup) for text in ([texts] if is_single(texts) else texts)]

    named = list(_named(systems))
    indexed = [(name, texts.index) for name, texts in [("source", source), *named] if isinstance(texts, pd.Series)]
    for name, index in indexed[1:]:
        if len(index) == len(indexed[0][1]) and not index.equals(indexed[0][1]):
            raise BatsError(
                f'"{name}" and "{indexed[0][0]}" have different indexes, so their rows may not match. '
                "Align them, or pass lists to pair the texts by position."
            )
    index = source.index if isinstance(source, pd.Series) else None
    outputs = [(name, listed(texts)) for name, texts in named]
    comparison = compare_texts(listed(source), outputs, setup, model, seed, index)
    for caution in comparison.cautions:
        warnings.warn(caution, stacklevel=2)
    return comparison


def compare_texts(
    source: Sequence[Text],
    systems: Sequence[tuple[str, Sequence[Text]]],
    setup: Setup,
    model: ModelChoice = None,
    seed: int = 0,
    index: pd.Index | None = None,
) -> Comparison:
    """Like `compare`, for texts that each have a markup of their own."""
    if not systems:
        raise BatsError("Give at least one simplification to compare with the source.")
    for name, texts in systems:
        if len(texts) != len(source):
            raise BatsError(
                f'The source has {len(source):,} texts, but "{name}" has {len(texts):,}. Give one for each.'
            )
    if not source:
        raise BatsError("There are no texts to compare.")
    model = setup.model(model)
    before, *after = profile([source, *(texts for _, texts in systems)], model, setup)
    names = distinct(name for name, _ in systems)
    signature = f"{model.signature}|resampling-seed:{seed}"
    return Comparison(before, dict(zip(names, after, strict=True)), signature, seed, index)


def _named(systems: Sequence[Any]) -> Iterator[tuple[str, Any]]:
    for number, system in enumerate(systems, 1):
        if isinstance(system, Mapping | pd.DataFrame):
            yield from ((str(name), texts) for name, texts in system.items())
        else:
            name = getattr(system, "name", None)
            yield f"system {number}" if name is None else str(name), system
