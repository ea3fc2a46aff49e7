"""Published corpora by name: checked against their checksums, and read into tables."""

from bats.corpora.arts import judgments, published_embeddings, published_votes
from bats.corpora.duplicates import near_duplicates
from bats.corpora.files import download
from bats.corpora.loading import all_pairs, load, treebank, with_references
from bats.corpora.registry import GROUPS, REGISTRY, Corpus, Group

__all__ = [
    "GROUPS",
    "REGISTRY",
    "Corpus",
    "Group",
    "all_pairs",
    "download",
    "judgments",
    "load",
    "near_duplicates",
    "published_embeddings",
    "published_votes",
    "treebank",
    "with_references",
]
