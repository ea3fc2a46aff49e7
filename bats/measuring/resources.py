"""The parser, lexicons and grammar checker that measures draw on."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from bats import lexicons
from bats.lexicons import Lexicon
from bats.parsing import parser_name


@dataclass(frozen=True)
class Resources:
    pipeline: str | None = None
    lexicons: Mapping[str, Path] = field(default_factory=dict)
    grammar: str | None = None  # "local", or the address of a LanguageTool server
    cache: bool = False  # whether parses and measures are kept on disk

    def lexicon(self, name: str) -> Lexicon:
        return lexicons.load(name, self.lexicons.get(name))

    def signature(self) -> dict[str, str]:
        """The fields of a signature that say what the measures were taken with."""
        names = sorted({*lexicons.SOURCES, *self.lexicons})
        described = {name: lexicons.describe(name, self.lexicons.get(name)) for name in names}
        built_in = sorted({source for name, source in described.items() if name not in self.lexicons})
        replaced = [f"{name}={described[name]}" for name in sorted(self.lexicons)]
        return {"parser": parser_name(self.pipeline), "lexicons": ",".join(built_in + replaced)}
