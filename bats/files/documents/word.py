"""Word documents."""

from bats.files.decoding import InputFile

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
# Tracked deletions, and the second copy that Word keeps of each text box.
_SHOWN_RUNS = ".//w:r[not(ancestor::w:del or ancestor::w:moveFrom or ancestor::*[local-name()='Fallback'])]"


def read_paragraphs(file: InputFile) -> list[str]:
    """The paragraphs of the body in order, with those in tables, text boxes and tracked insertions."""
    import docx

    with file.open_as("a Word document") as stream:
        body = docx.Document(stream).element.body
        paragraphs: dict[object, list[str]] = {paragraph: [] for paragraph in body.iter(f"{_W}p")}
        for run in body.xpath(_SHOWN_RUNS):
            paragraphs[next(run.iterancestors(f"{_W}p"))].append(run.text)
    return [text for runs in paragraphs.values() if (text := "".join(runs)).strip()]
