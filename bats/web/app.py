"""The editor's page and its one endpoint."""

import json
import math
from functools import partial
from threading import Lock
from typing import Any, Unpack

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, ConfigDict, Field
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.middleware.trustedhost import TrustedHostMiddleware

from bats.explaining import ExplanationData
from bats.formulas import FORMULAS
from bats.measuring import ParsedTexts
from bats.models import Model
from bats.running.jobs import ExplainJob
from bats.running.options import ModelChoice, Options, Setup, Text
from bats.support.errors import BatsError
from bats.support.markup import Markup
from bats.views.explanation.report import View, parts
from bats.views.page import policy, render

MAX_CHARACTERS = 100_000
MAX_BYTES = 12 * MAX_CHARACTERS + 1_000  # JSON may spell one character as two \u escapes
GRADES = ("nerf", "fkgl")
SCRIPT = "web/templates/editor.js"
WARM_UP = "The first request, which was sent by a writer in London, is as quick as any other."


class Draft(BaseModel):
    model_config = ConfigDict(extra="forbid")

    text: str = Field(max_length=MAX_CHARACTERS)
    markup: Markup = "plain"
    html: bool = False  # also draw the result, as the page shows it


def create_app(model: ModelChoice = None, **options: Unpack[Options]) -> FastAPI:
    """The editor as an ASGI application, with its model and parser already loaded."""
    setup = Setup(options | {"cache": False, "workers": 1, "progress": False})  # a cache would keep the texts
    loaded = setup.model(model)
    job = partial(_assess, loaded)
    parser_in_use = Lock()

    def explain(draft: Draft) -> Response:
        with parser_in_use:
            [(_, (explanation, figures))] = setup.run(job, [Text(draft.text, draft.markup)])
        return _json(explanation.to_dict() | figures | ({"html": _drawn(explanation)} if draft.html else {}))

    explain(Draft(text=WARM_UP, html=True))
    facts = {"model": loaded.name, "limit": MAX_CHARACTERS, "local": setup.resources.grammar in (None, "local")}
    page = render("web/templates/editor.html", script=SCRIPT, parts=parts(), **facts)
    headers = {"Content-Security-Policy": f"{policy(SCRIPT)}; frame-ancestors 'none'"}

    # FastAPI's documentation pages load scripts from the network, and its telemetry can export errors.
    app = FastAPI(
        openapi_url=None, telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False}
    )
    app.get("/")(lambda: HTMLResponse(page, headers=headers))
    app.post("/api/explain")(explain)
    app.exception_handler(BatsError)(lambda _, error: _json({"detail": str(error)}, 422))
    app.exception_handler(RequestValidationError)(_refuse)
    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=MAX_BYTES)
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=["127.0.0.1", "localhost"])
    return app


def _assess(model: Model, texts: ParsedTexts) -> tuple[ExplanationData, dict[str, Any]]:
    [explanation] = ExplainJob(model)(texts)
    grades = {name: math.nan if explanation.note else float(FORMULAS[name](texts)[0]) for name in GRADES}
    defined = {name: grade if math.isfinite(grade) else None for name, grade in grades.items()}
    return explanation, defined | {"words": len(texts.words)}


def _drawn(explanation: ExplanationData) -> dict[str, str]:
    """Cutting the text here spares the page from turning code points into JavaScript's UTF-16 units."""
    view, draw = View.of(explanation, verbatim=True), parts()
    return {
        "score": draw.score(view),
        "text": draw.text(view),
        "reasons": "" if explanation.note else draw.reasons(view),
        "hardest": draw.hardest(view, buttons=True),
    }


def _refuse(_: Request, error: RequestValidationError) -> Response:
    """Say what is wrong without repeating the text."""
    mistake = error.errors()[0]
    where = ".".join(part for part in mistake["loc"][1:] if isinstance(part, str)) or "body"
    return _json({"detail": f'{where}: {mistake["msg"]}. Send application/json such as {{"text": "A text."}}'}, 422)


def _json(content: dict[str, Any], status: int = 200) -> Response:
    return Response(json.dumps(content), status, {"Cache-Control": "no-store"}, "application/json")
