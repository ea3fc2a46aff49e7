"""Which ways a Snorkel function can vote. Snorkel does not record that, so it is read from the function's code."""

import ast
import inspect
from collections.abc import Iterator
from numbers import Integral
from typing import Any

from bats.catalogue.rules import COMPLEX, SIMPLE, Polarity

BOTH: dict[Polarity, int] = {"simple": SIMPLE, "complex": COMPLEX}


class _Unknown(Exception):
    """What the function returns can be told only by running it."""


def possible_votes(labeler: Any) -> list[Polarity]:
    """One polarity if the function plainly never returns the other, and else both."""
    try:
        labels = set(_Returns(labeler._f, labeler._resources).labels())
    except (_Unknown, AttributeError, OSError, TypeError):  # no Snorkel function, or one without source code
        return list(BOTH)
    return [polarity for polarity, label in BOTH.items() if label in labels] or list(BOTH)


class _Returns:
    """Follows constants, names and conditional expressions. Anything else raises `_Unknown`."""

    def __init__(self, function: Any, resources: dict[str, Any]) -> None:
        code = function.__code__
        module = ast.parse("".join(inspect.findsource(code)[0]))
        matches = [node for node in ast.walk(module) if _first_line(node) == code.co_firstlineno]
        if len(matches) != 1 or hasattr(function, "__wrapped__"):
            raise _Unknown
        self.definition: Any = matches[0]
        parameters = inspect.signature(function).parameters.items()
        arguments = {name: each.default for name, each in parameters} | resources
        self.known = function.__globals__ | dict(inspect.getclosurevars(function).nonlocals) | arguments
        self.assigned = {
            node.id for node in ast.walk(self.definition) if isinstance(node, ast.Name) and type(node.ctx) is ast.Store
        }

    def labels(self) -> Iterator[int]:
        returned = [node.value for node in ast.walk(self.definition) if isinstance(node, ast.Return)]
        for expression in [self.definition.body] if isinstance(self.definition, ast.Lambda) else returned:
            for value in self._values(expression):
                if not isinstance(value, Integral):
                    raise _Unknown
                yield int(value)

    def _values(self, node: ast.expr | None) -> list[Any]:
        match node:
            case ast.IfExp(body=body, orelse=otherwise):
                return self._values(body) + self._values(otherwise)
            case ast.Constant(value=value):
                return [value]
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                return [-value for value in self._values(operand)]
            case ast.Name(id=name) if name in self.known and name not in self.assigned:
                return [self.known[name]]
            case ast.Attribute(value=owner, attr=name):
                return [getattr(value, name) for value in self._values(owner)]
        raise _Unknown


def _first_line(node: ast.AST) -> int | None:
    """Where a function's code starts, as Python counts it: at its first decorator."""
    if isinstance(node, ast.FunctionDef):
        return min([node.lineno, *(decorator.lineno for decorator in node.decorator_list)])
    return node.lineno if isinstance(node, ast.Lambda) else None
