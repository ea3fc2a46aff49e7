"""Loading a pipeline."""

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from bats.parsing.download import NAME, default_pipeline
from bats.parsing.parse import Parse

if TYPE_CHECKING:
    from spacy.language import Language


class Parser:
    def __init__(self, nlp: "Language") -> None:
        self.nlp = nlp

    def parse(self, sentences: Sequence[str]) -> Parse:
        return Parse(self.nlp, sentences)


@cache
def load_parser(pipeline: str | None = None) -> Parser:
    import spacy

    return Parser(spacy.load(pipeline or default_pipeline()))


def parser_name(pipeline: str | None = None) -> str:
    if pipeline is None:
        return NAME
    meta = load_parser(pipeline).nlp.meta
    return f"{meta['lang']}_{meta['name']}-{meta['version']}"
