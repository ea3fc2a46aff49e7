"""`bats train`, `bats evaluate` and `bats recalibrate`."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Option

from bats.cli.options import Column, Encoding, Engine, Format, MarkupChoice, ModelChoice, Output, Seed, split_names
from bats.cli.output import say, write_frame
from bats.support.errors import BatsError

Group = Annotated[str | None, Option(help="A column whose values each stay in one fold.", metavar="NAME")]


@dataclass(frozen=True)
class Labelled:
    data: Annotated[
        list[str] | None,
        Argument(help="Files of ratings, pairs, judgments or plain texts, or corpus names.", metavar="DATA"),
    ] = None
    column: Column = None
    target: Annotated[str | None, Option(help="The column of ratings. [default: score]", metavar="NAME")] = None
    higher: Annotated[Literal["harder", "easier"], Option(help="What a higher rating means.")] = "harder"
    levels: Annotated[str | None, Option(help="Ordered levels, easiest first.", metavar="A,B,C")] = None
    source: Annotated[str, Option(help="The column of source texts, for pairs.", metavar="NAME")] = "source"
    simplified: Annotated[str, Option(help="The column of their simplifications.", metavar="NAME")] = "simplified"
    aligned: Annotated[
        tuple[Path, Path] | None, Option(help="Pairs as two line-aligned files.", metavar="SOURCE SIMPLIFIED")
    ] = None
    markup: MarkupChoice = None
    encoding: Encoding = None

    @property
    def paths(self) -> list[Path]:
        return [*map(Path, self.data or ()), *(self.aligned or ())]

    def sources(self) -> list[Any]:
        from bats.files import read_lines
        from bats.training import parallel

        if not self.paths:
            raise BatsError("Name a file of rated texts or pairs, or a corpus such as arts3000.")
        if not self.aligned:
            return list(self.data or ())
        sources, simplified = (read_lines(path, self.encoding) for path in self.aligned)
        return [*(self.data or ()), parallel(sources, simplified, name=self.aligned[1].name)]

    def settings(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("target", "higher", "source", "simplified", "encoding")} | {
            "column": self.column or "text",
            "levels": [level.strip() for level in self.levels.split(",")] if self.levels else None,
            "markup": self.markup or "plain",
        }


def train(
    labelled: Labelled,
    engine: Engine,
    path: Annotated[Path, Option("--output", "-o", help="The model file to write.", metavar="MODEL")],
    regressor: Annotated[
        Literal["additive", "gb", "rf"],
        Option(help="One weight a rule, gradient boosting or a random forest."),
    ] = "additive",
    pruning: Annotated[
        str | None,
        Option(
            help="correlation, difference, chi2, permutation, random, none, or your selector as module:Class.",
            metavar="NAME",
        ),
    ] = None,
    keep: Annotated[int | None, Option(min=1, help="Keep this many rules.", metavar="N")] = None,
    group: Group = None,
    folds: Annotated[int, Option(help="For cross-validation; 0 skips it.", metavar="N")] = 5,
    seed: Seed = 0,
    format: Format = None,
) -> None:
    """Train a model on ratings, pairs, judgments or plain texts."""
    import pandas as pd

    from bats import training

    _check_writable(path, labelled)
    model = training.train(
        *labelled.sources(),
        regressor=regressor,
        pruning=_selector(pruning),
        keep=keep,
        group=group,
        folds=folds,
        seed=seed,
        name=path.stem,
        **labelled.settings(),
        **engine.options(),
    )
    model.save(path)
    say(f"Saved {path}, with {len(model.rules)} rules.\n{model.signature}")
    if model.quality:
        say(f"Quality on held-out texts ({folds} folds), with 95% intervals:")
        write_frame(pd.DataFrame(model.quality), Output(format))


def evaluate(
    labelled: Labelled,
    output: Output,
    engine: Engine,
    model: ModelChoice = "default",
    against: Annotated[
        list[str] | None,
        Option(help="Formulas or models to compare with. [default: fkgl,default]", metavar="NAMES"),
    ] = None,
    plot: Annotated[Path | None, Option(help="Draw the result: a .png, .svg or .pdf.", metavar="FILE")] = None,
    seed: Seed = 0,
) -> None:
    """Test a model on ratings, pairs or judgments."""
    from bats import training
    from bats.files import refuse_overwrite

    for path in (output.path, plot):
        refuse_overwrite(path, [*labelled.paths, model])
    report = training.evaluate(
        *labelled.sources(),
        model=model,
        against=split_names(against) or ("fkgl", "default"),
        plot=plot,
        seed=seed,
        **labelled.settings(),
        **engine.options(),
    )
    write_frame(report, output)
    say(report.attrs["signature"])


def recalibrate(
    labelled: Labelled,
    engine: Engine,
    path: Annotated[Path, Option("--output", "-o", help="The coefficients file to write.", metavar="FILE")],
    formula: Annotated[str, Option(help="nerf, fkgl, fog, smog, coleman_liau or ari.", metavar="NAME")] = "nerf",
    group: Group = None,
    folds: Annotated[int, Option(min=2, help="For cross-validation.", metavar="N")] = 5,
    seed: Seed = 0,
    format: Format = None,
) -> None:
    """Fit a formula's coefficients to your own graded texts."""
    import pandas as pd

    from bats import training

    _check_writable(path, labelled)
    calibration = training.recalibrate(
        *labelled.sources(),
        formula=formula,
        group=group,
        folds=folds,
        seed=seed,
        **labelled.settings(),
        **engine.options(),
    )
    calibration.save(path)
    say(
        f"Saved {path}. Use it with: bats readability --coefficients {path}\nQuality on held-out texts ({folds} folds):"
    )
    write_frame(pd.DataFrame(calibration.quality), Output(format))


def _check_writable(path: Path, labelled: Labelled) -> None:
    """Fail before the work, rather than after it."""
    from bats.files import refuse_overwrite
    from bats.files.formats import DOCUMENTS, TABLES

    refuse_overwrite(path, labelled.paths)
    if path.suffix.lower() in (TABLES | DOCUMENTS).keys() - {".json"}:
        raise BatsError(f"{path}: this file will hold JSON. Give it a name that ends in .json.")
    if not path.resolve().parent.is_dir() or path.is_dir():
        raise BatsError(f"{path}: name a file in a folder that exists.")


def _selector(name: str | None) -> Any:
    """A strategy's name as it is, or an instance of the class that `module:Class` names."""
    if name is None or ":" not in name:
        return name
    import pkgutil
    import sys

    sys.path.append(".")
    try:
        found = pkgutil.resolve_name(name)
    except (ImportError, AttributeError, ValueError) as error:
        raise BatsError(f'The selector "{name}" cannot be imported: {error}.') from error
    return found() if isinstance(found, type) else found
