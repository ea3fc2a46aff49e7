"""The same prose as a file of each format."""

import html
import textwrap
from collections.abc import Callable
from pathlib import Path


def write_documents(passages: list[str], folder: Path) -> dict[str, Path]:
    """A file of each format, by the format's name. Each passage is a section."""
    folder.mkdir()
    sections = [(f"Part {number}", " ".join(passage.split())) for number, passage in enumerate(passages, 1)]
    for suffix, write in _WRITERS.values():
        write(sections, folder / f"document{suffix}")
    return {name: folder / f"document{suffix}" for name, (suffix, _) in _WRITERS.items()}


Sections = list[tuple[str, str]]
Writer = Callable[[Sections, Path], None]


def _markup(section: str, whole: str = "{}", escape: Callable[[str], str] = str) -> Writer:
    def write(sections: Sections, path: Path) -> None:
        body = "\n\n".join(section.format(title=title, text=escape(text)) for title, text in sections)
        path.write_text(whole.replace("{}", body), encoding="utf-8")

    return write


def _for_latex(text: str) -> str:
    return text.translate({ord(mark): " " for mark in "\\{}$%&#_^~"})


def _word(sections: Sections, path: Path) -> None:
    from docx import Document

    document = Document()
    for title, text in sections:
        document.add_heading(title)
        document.add_paragraph(text)
    document.save(str(path))


def _pdf(sections: Sections, path: Path) -> None:
    from matplotlib import rc_context
    from matplotlib.backends.backend_pdf import PdfPages
    from matplotlib.figure import Figure

    with rc_context({"pdf.use14corefonts": True}), PdfPages(path) as pages:
        for first in range(0, len(sections), 3):
            page = Figure((8.3, 11.7))
            lines = "\n\n".join(f"{title}\n\n{textwrap.fill(text, 100)}" for title, text in sections[first : first + 3])
            page.text(0.08, 0.95, lines.encode("ascii", "ignore").decode(), va="top", parse_math=False)
            pages.savefig(page)


_PAGE = "<!doctype html><title>Parts</title><nav><a href=/>Home</a></nav><article>{}</article>"
_WRITERS: dict[str, tuple[str, Writer]] = {
    "plain text": (".txt", _markup("{title}\n\n{text}")),
    "Markdown": (".md", _markup("## {title}\n\n*Read* [this](a.md). {text}")),
    "HTML": (".html", _markup("<h2>{title}</h2><p>{text}</p>", _PAGE, html.escape)),
    "reStructuredText": (".rst", _markup("{title}\n============\n\n{text}")),
    "LaTeX": (".tex", _markup("\\section{{{title}}}\n{text}", escape=_for_latex)),
    "AsciiDoc": (".adoc", _markup("== {title}\n\n{text}")),
    "subtitles": (".vtt", _markup("{title}\n00:01.000 --> 00:02.000\n{text}", "WEBVTT\n\n{}", html.escape)),
    "Word": (".docx", _word),
    "PDF": (".pdf", _pdf),
}
