"""Self-contained HTML: one escaping template environment for every report and for the editor."""

import base64
import hashlib
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from jinja2 import Environment

PACKAGE = Path(__file__).parents[1]


def render(template: str, **values: Any) -> str:
    """Fill a template, named by its path in the package. Whole pages extend views/templates/base.html."""
    return environment().get_template(template).render(values)


@cache
def environment() -> "Environment":
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    found = Environment(
        loader=FileSystemLoader(PACKAGE),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    found.globals |= {"asset": _asset, "policy": policy}
    return found


def policy(script: str | None = None) -> str:
    """A content security policy: nothing is fetched, and no script runs but the package's own `script`."""
    rules = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'"
    if not script:
        return rules
    digest = base64.b64encode(hashlib.sha256(_asset(script).encode()).digest()).decode()
    return f"{rules}; script-src 'sha256-{digest}'; connect-src 'self'"


@cache
def _asset(name: str) -> str:
    """A stylesheet or script of the package, to be written into a page as it is."""
    from markupsafe import Markup

    return Markup((PACKAGE / name).read_text(encoding="utf-8"))
