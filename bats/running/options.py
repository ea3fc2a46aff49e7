"""The options that every function shares, and running a job under them."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, TypedDict, get_args

from tqdm import tqdm

from bats import catalogue as catalogues
from bats import models
from bats.catalogue import Catalogue
from bats.lexicons import SOURCES
from bats.measuring import Resources, text_to_score
from bats.measuring.known_words import spellings
from bats.models import Model
from bats.running import workers
from bats.running.workers import Item, Job, Result
from bats.support.errors import BatsError, unknown_name
from bats.support.markup import Markup

Texts = str | Iterable[str | None] | None
ModelChoice = Model | str | Path | None


class Options(TypedDict, total=False):
    markup: Markup  # "plain" (the default), "markdown" or "html"
    catalogue: Catalogue | str | Path | None  # the folder of your own rules
    workers: int | None  # processes; by default one for small inputs and one a core for large ones
    pipeline: str | None  # a spaCy pipeline to use instead of en_core_web_sm
    lexicons: Mapping[str, str | Path] | None  # files that replace lexicons, by name
    grammar: str | None  # "local", or the address of a LanguageTool server
    progress: bool | None  # by default, a bar appears on a terminal once the work takes a while
    known_words: Iterable[str] | None  # words that your readers know, which stop counting as hard
    cache: bool  # keep parses and measures on disk, for texts that will come again


class Text(NamedTuple):
    text: str | None
    markup: Markup


@dataclass(frozen=True)
class Setup:
    """`Options`, checked and resolved."""

    options: Options

    def __post_init__(self) -> None:
        for name in self.options.keys() - Options.__annotations__.keys():
            raise TypeError(unknown_name("option", name, Options.__annotations__))
        if (markup := self.options.get("markup", "plain")) not in get_args(Markup):
            raise BatsError(unknown_name("markup", markup, get_args(Markup)))

    @cached_property
    def catalogue(self) -> Catalogue:
        return catalogues.load(self.options.get("catalogue"))

    @cached_property
    def resources(self) -> Resources:
        lexicons = {name: Path(path).resolve() for name, path in (self.options.get("lexicons") or {}).items()}
        # Only a catalogue of the user's can know a lexicon that we do not.
        for name in () if self.options.get("catalogue") else lexicons.keys() - SOURCES.keys():
            raise BatsError(unknown_name("lexicon", name, SOURCES))
        return Resources(
            pipeline=self.options.get("pipeline"),
            lexicons=lexicons,
            grammar=self.options.get("grammar"),
            cache=self.options.get("cache", False),
            known_words=spellings(self.options.get("known_words") or ()),
        )

    def model(self, choice: ModelChoice) -> Model:
        """The model as this run uses it. Its signature tells of this run's catalogue, parser and lexicons."""
        return models.load(choice, self.catalogue).measured_with(self.resources)

    def run(
        self, job: Job[Result], items: Iterable[Item], total: int | None = None
    ) -> Iterator[tuple[list[Item], Result]]:
        """Yield each batch of items with the job's result, in order."""
        progress = self.options.get("progress")
        hidden = None if progress is None else not progress
        results = workers.run(job, items, self.resources, self.options.get("workers"))
        with tqdm(total=total, unit=" texts", delay=0 if progress else 3, disable=hidden, leave=False) as bar:
            for batch, result in results:
                bar.update(len(batch))
                yield batch, result

    def results(self, job: Job[Result], texts: Any) -> list[Result]:
        """The job's result for each batch of a string, an iterable of strings or a Series."""
        if hasattr(texts, "columns"):
            raise BatsError('Give one column of the table, such as frame["text"].')
        if isinstance(texts, Mapping):
            raise BatsError("Give a dict's values, or pandas.Series(texts) to keep its keys as the index.")
        if is_single(texts):
            texts = [texts]
        markup = self.options.get("markup", "plain")
        items = (Text(text_to_score(text), markup) for text in texts)
        total = len(texts) if hasattr(texts, "__len__") else None
        return [result for _, result in self.run(job, items, total)]


def is_single(texts: Any) -> bool:
    return isinstance(texts, str | bytes) or not isinstance(texts, Iterable)
