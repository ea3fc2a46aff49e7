"""From sentences to columns of tokens, tags, dependencies and entities."""

from bats.parsing.parse import Parse
from bats.parsing.parser import Parser, load_parser, parser_name
from bats.parsing.strings import Strings

__all__ = ["Parse", "Parser", "Strings", "load_parser", "parser_name"]
