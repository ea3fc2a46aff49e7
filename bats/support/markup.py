"""How a text marks up its prose."""

from typing import Literal

Markup = Literal["plain", "markdown", "html"]
