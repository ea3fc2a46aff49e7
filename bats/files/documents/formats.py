"""The table of document formats."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from bats.files.decoding import InputFile
from bats.files.documents import word
from bats.support.errors import BatsError
from bats.support.markup import Markup


@dataclass(frozen=True)
class DocumentFormat:
    """How to get the text of a document.

    Attributes:
        markup: How that text marks up its prose.
        paragraphs: The reader of a binary format. Text files have none, so their offsets are places in the file.
    """

    markup: Markup
    paragraphs: Callable[[InputFile], list[str]] | None = None

    def text(self, file: InputFile) -> str:
        """The whole document."""
        return "\n\n".join(self.paragraphs(file)) if self.paragraphs else "".join(file.lines())

    def lines(self, file: InputFile) -> Iterable[str]:
        """The lines of a text file without their ends, or the paragraphs of a binary one."""
        return self.paragraphs(file) if self.paragraphs else file.bare_lines()


def _each(suffixes: str, value: DocumentFormat) -> dict[str, DocumentFormat]:
    return dict.fromkeys(suffixes.split(), value)


DOCUMENTS = {
    **_each(".txt", DocumentFormat("plain")),
    **_each(".md .markdown .mdown .mkd .mdx .qmd .rmd", DocumentFormat("markdown")),
    **_each(".html .htm .xhtml", DocumentFormat("html")),
    **_each(".docx", DocumentFormat("plain", word.read_paragraphs)),
}
"""The formats that bats reads, by extension in lower case."""

_UNREAD = {
    "PDF": ".pdf",
    "reStructuredText": ".rst",
    "LaTeX": ".tex",
    "AsciiDoc": ".adoc",
    "Word 97": ".doc .dot",
    "OpenDocument": ".odt .fodt .odp",
    "Rich Text": ".rtf",
    "Pages": ".pages",
    "WordPerfect": ".wpd",
    "PowerPoint": ".ppt .pptx",
    "e-book": ".epub .mobi .azw3 .fb2",
    "e-mail": ".eml .msg .mbox",
    "web archive": ".mht .mhtml .webarchive",
    "notebook": ".ipynb",
    "Org": ".org",
    "Textile": ".textile",
    "wiki": ".wiki .mediawiki .creole",
    "Typst": ".typ",
    "Texinfo": ".texi .texinfo",
    "POD": ".pod",
    "RDoc": ".rdoc",
    "R documentation": ".rd",
    "roff": ".man .roff .troff",
    "DITA": ".dita",
    "DocBook": ".dbk .docbook",
    "XML": ".xml .sgml",
    "TTML": ".ttml .dfxp",
}
UNREAD_DOCUMENTS = {suffix: name for name, suffixes in _UNREAD.items() for suffix in suffixes.split()}
"""The name of each format that holds prose but is refused, by extension. As plain text, its markup would be scored."""


def document_format(file: InputFile) -> DocumentFormat:
    """The format of a file, by its extension. With an unknown one, it is plain text unless it starts as a web page.

    Raises:
        BatsError: The format is known, but bats does not read it.
    """
    if name := UNREAD_DOCUMENTS.get(file.suffix):
        raise BatsError(f"{file.name}: bats does not read {file.suffix} files ({name}). Save it as .docx or .txt.")
    if file.suffix in DOCUMENTS:
        return DOCUMENTS[file.suffix]
    opening = next(filter(None, map(str.strip, file.lines())), "")
    return DOCUMENTS[".html" if opening[:20].lower().startswith(("<!doctype html", "<html")) else ".txt"]
