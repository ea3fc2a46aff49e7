"""Getting ready to work without a network."""

from pathlib import Path

from bats import lexicons
from bats.parsing import load_parser
from bats.support.storage import cache_folder


def download(*corpora: str) -> Path:
    """Fetch the parser and the named corpora (or "all"), and build the lexicons. Returns the cache folder."""
    if corpora:
        from bats import corpora as registry

        everything = [name for name, corpus in registry.REGISTRY.items() if corpus.available]
        for name in everything if "all" in corpora else corpora:
            registry.download(name)
    load_parser()
    for name in lexicons.SOURCES:
        lexicons.load(name)
    return cache_folder()
