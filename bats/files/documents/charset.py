"""The encoding that a web page says it has."""

import codecs

from bats.files.decoding import InputFile

_HEAD_BYTES = 1 << 16
_DEFAULT = "cp1252"


def declared_encoding(file: InputFile) -> str:
    """How a page is read that is not in Unicode: by its `<meta charset>` as the HTML standard takes it."""
    import turbohtml

    with file.open() as stream:
        name = turbohtml.parse(stream.read(_HEAD_BYTES)).encoding
    if not name or name.startswith("UTF"):  # Unicode is plain from the bytes, and a claim to it is often false
        return _DEFAULT
    try:
        return codecs.lookup(name.removeprefix("x-").replace("windows-", "cp")).name
    except LookupError:
        return _DEFAULT
