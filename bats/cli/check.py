"""`bats check`: the linter."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Exit, Option

from bats.cli.options import Engine, Input, ModelChoice, OutputFile, split_names
from bats.cli.output import say, write_document
from bats.cli.settings import Project, options_of

if TYPE_CHECKING:
    from bats.checking.run import CheckRun

FORMAT_OF = {".txt": "text", ".log": "text", ".jsonl": "jsonl", ".ndjson": "jsonl", ".sarif": "sarif"}
Format = Annotated[
    Literal["text", "jsonl", "github", "sarif"] | None, Option("--format", help="[default: by extension, or else text]")
]


def _codes(help: str) -> Any:
    return Option(help=f"{help}, such as passive,hard-word.", metavar="CODES")


def check(
    given: Input,
    engine: Engine,
    project: Project,
    model: ModelChoice = "default",
    select: Annotated[list[str] | None, _codes("Report only these codes")] = None,
    ignore: Annotated[list[str] | None, _codes("Do not report these codes")] = None,
    format: Format = None,
    path: OutputFile = None,
    exit_zero: Annotated[bool, Option("--exit-zero", help="Exit with status 0 even if there are findings.")] = False,
) -> None:
    """List what to mend, line by line, with plainer words. Exit with status 1 if there is anything."""
    from bats.checking.job import CheckJob
    from bats.checking.paths import PathRules
    from bats.checking.run import CheckRun
    from bats.files import Source, claim_output
    from bats.running.options import Setup
    from bats.views.findings import report

    claim_output(path, format, suffixes=list(FORMAT_OF))
    format = format or FORMAT_OF.get(path.suffix.lower() if path else "", "text")  # type: ignore[assignment]
    named = given.sources or ([] if given.text else ["."])
    settings = project.read(named)
    if selected := split_names(select):  # what is asked for here is reported, whatever the file ignores
        settings = replace(settings, select=selected, ignore=[code for code in settings.ignore if code not in selected])
    settings = replace(settings, ignore=[*settings.ignore, *(split_names(ignore) or ())])

    rules = PathRules(settings, named)
    if excluded := [name for name in named if name != "-" and rules.excludes(name)]:
        say(f"Excluded by the settings: {', '.join(excluded)}.")
    wanted = [name for name in named if name not in excluded]
    source = replace(given, sources=wanted).read(rules.passes_over) if wanted or given.text else Source.of([])
    setup = Setup(engine.options() | options_of(settings))
    run = CheckRun(CheckJob(setup.model(model), settings), setup, source, rules)
    write_document(report(run, str(format), run.job.model.signature), path)
    if run.wordless:
        say(run.wordless_note())
    say(_summary(run))
    if run.faulty and not exit_zero:
        raise Exit(1)


def _summary(run: "CheckRun") -> str:
    from bats.views.plurals import counted

    files = counted(len(run.checked), "file" if run.source.paths or not run.checked else "text")
    if not run.faulty:
        return f"No findings in {files}."
    which = "" if len(run.faulty) == len(run.checked) else f"{len(run.faulty):,} of "
    return f"{counted(run.faulty.total(), 'finding')} in {which}{files}."
