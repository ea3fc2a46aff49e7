"""Models as JSON files. Loading one runs no code. docs/architecture.md describes the format."""

import json
import warnings
from codecs import BOM_UTF8
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Any, Literal

import numpy as np
from pydantic import BaseModel, FiniteFloat, ValidationError

from bats import catalogue as catalogues
from bats.catalogue import Catalogue, Feature, Quantity, Rule, Rules
from bats.catalogue.rules import Comparison, Polarity
from bats.models.model import Model
from bats.models.predictors import Additive, Trees
from bats.models.scale import Interval, RatingScale
from bats.support.errors import BatsError
from bats.support.storage import whole_file

VERSION = 1
BUILT_IN = ("default", "paper")
BUILT_IN_FOLDER = Path(__file__).parent / "builtin"


class _Header(BaseModel):
    format: Literal["bats-model"]
    format_version: int


class _Rule(BaseModel):
    name: str
    measure: str
    arguments: dict[str, str | int | float] = {}
    comparison: Comparison
    threshold: FiniteFloat
    polarity: Polarity
    feature: str
    interpretation: str = ""
    published_name: str = ""
    weight: FiniteFloat = 0.0


class _Trees(BaseModel):
    roots: list[int]
    rule: list[int]
    children: list[tuple[int, int]]
    value: list[FiniteFloat]


class _File(_Header):
    name: str
    signature: dict[str, str]
    unit: Literal["text", "sentence"]
    base: FiniteFloat
    interval: Interval | None = None
    scale: RatingScale | None = None
    quality: list[dict[str, str | int | float | None]] = []
    features: list[Feature]
    rules: list[_Rule]
    trees: _Trees | None = None


def load(model: Model | str | Path | None = None, catalogue: Catalogue | str | Path | None = None) -> Model:
    """A built-in model by name, or a model file. One with rules of your own also needs their `catalogue`."""
    if isinstance(model, Model):
        return model
    model = "default" if model is None else model
    if model in BUILT_IN:
        return _built_in(model)
    if not Path(model).is_file():
        raise BatsError(f'"{model}" is neither a model file nor a built-in model ({", ".join(BUILT_IN)}).')
    return _read(Path(model), catalogues.load(catalogue))


def save(model: Model, path: Path) -> None:
    predictor = model.predictor
    rules = [_stored(rule) for rule in model.rules]
    trees = None
    if isinstance(predictor, Trees):
        trees = _Trees(**{name: getattr(predictor, name).tolist() for name in _Trees.model_fields})
    else:
        for rule, weight in zip(rules, predictor.weights.tolist(), strict=True):
            rule.weight = weight
    contents = _File(
        format="bats-model",
        format_version=VERSION,
        name=model.name,
        signature=model.provenance,
        unit=model.unit,
        base=predictor.offset if isinstance(predictor, Trees) else predictor.base,
        interval=model.interval,
        scale=model.scale,
        quality=model.quality,
        features=list(dict.fromkeys(rule.feature for rule in model.rules)),
        rules=rules,
        trees=trees,
    )
    with whole_file(path) as draft:
        draft.write_text(_one_entry_a_line(contents.model_dump(exclude_defaults=True)), encoding="utf-8")


@cache
def _built_in(name: str) -> Model:
    return _read(BUILT_IN_FOLDER / f"{name}.json", catalogues.load())


def _read(path: Path, catalogue: Catalogue) -> Model:
    data = path.read_bytes().removeprefix(BOM_UTF8)
    try:
        if (version := _Header.model_validate_json(data).format_version) > VERSION:
            raise BatsError(f"{path} has model format {version}, and this bats reads up to {VERSION}. Upgrade bats.")
        file = _File.model_validate_json(data)
        features = {feature.name: feature for feature in file.features}
        rules = Rules(_restored(rule, features[rule.feature]) for rule in file.rules)
        weights = np.array([rule.weight for rule in file.rules])
        predictor = _trees(file.trees, file.base, len(rules)) if file.trees else Additive(file.base, weights)
    except (ValueError, KeyError) as error:
        cause = f"{error}"
        if isinstance(error, ValidationError):
            mistake = error.errors()[0]
            cause = " ".join([*map(str, mistake["loc"]), mistake["msg"]])
        raise BatsError(f"{path} is damaged, or is not a bats model ({cause}).") from error
    for quantity in rules.quantities:
        if quantity.measure not in catalogue.measures:
            raise BatsError(
                f'{path} needs the measure "{quantity.measure}". Name the catalogue that it was trained with: '
                "--catalogue DIR (catalogue= in Python)."
            )
    _warn_of_edits(path, file.signature.get("catalogue", ""), rules, catalogue)
    return Model(
        file.name,
        file.signature,
        catalogue,
        rules,
        file.unit,
        predictor,
        file.interval,
        file.scale,
        file.quality,
    )


def _warn_of_edits(path: Path, trained_with: str, rules: Rules, catalogue: Catalogue) -> None:
    """A digest ends in that of the user's own folder."""
    edited = trained_with.rpartition("+")[2] != catalogue.digest.rpartition("+")[2]
    own = {quantity.measure for quantity in rules.quantities} - catalogues.load().measures.keys()
    if edited and own:
        names = ", ".join(sorted(own))
        warnings.warn(f"{path} was trained before its catalogue was edited. Retrain if {names} changed.", stacklevel=4)


def _stored(rule: Rule) -> _Rule:
    links = {"measure": rule.quantity.measure, "arguments": dict(rule.quantity.arguments)}
    return _Rule.model_validate(asdict(rule) | links | {"feature": rule.feature.name})


def _restored(rule: _Rule, feature: Feature) -> Rule:
    quantity = Quantity(rule.measure, tuple(rule.arguments.items()))
    return Rule(
        quantity=quantity,
        feature=feature,
        **rule.model_dump(exclude={"measure", "arguments", "feature", "weight"}),
    )


def _trees(stored: _Trees, offset: float, n_rules: int) -> Trees:
    trees = Trees(offset, **{name: np.array(values) for name, values in stored})
    nodes = np.arange(len(trees.value))
    if not (
        trees.children.shape == (len(trees.rule), 2) == (len(nodes), 2)
        and (trees.children >= nodes[:, None]).all()  # paths only lead onwards, so they end
        and np.isin(trees.children, nodes).all()
        and np.isin(trees.roots, nodes).all()
        and np.isin(trees.rule, np.arange(n_rules)).all()
    ):
        raise ValueError("its trees do not hold together")
    return trees


def _one_entry_a_line(contents: dict[str, Any]) -> str:
    """JSON that a person can read, and git can compare, rule by rule."""

    def written(value: Any) -> str:
        if isinstance(value, list) and value:
            return "[\n  " + ",\n  ".join(json.dumps(entry, ensure_ascii=False) for entry in value) + "\n ]"
        return json.dumps(value, ensure_ascii=False)

    return "{\n" + ",\n".join(f' "{key}": {written(value)}' for key, value in contents.items()) + "\n}\n"
