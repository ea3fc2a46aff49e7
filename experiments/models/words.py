"""The words that the models' tables list, with the features that their values are learned from."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import compress, zip_longest

import numpy as np
import wordfreq
from english_words import get_english_words_set
from scipy import sparse
from scipy.stats import zscore
from sklearn.decomposition import PCA
from sklearn.linear_model import Ridge
from spacy.lookups import Lookups

from bats.models.stand_ins import REST_OF_NAME
from bats.models.word_table import BUCKETS, LONGEST_KEY, WordTable, keys, spelling
from bats.text import lexicons, syllables, words
from bats.text.lexicons.british import american_spellings
from bats.text.parsing.download import default_pipeline
from experiments.models.vectors import WORD_ENCODER, mean_vectors

COMMONEST = 90_000  # words of wordfreq, which every table lists
RAREST_LEMMA_ZIPF = 1.5  # and so are the lemmas of WordNet down to this frequency, which are mostly technical terms
RARE_ZIPF = 2.6  # rarer words teach what a spelling says of an unlisted word
MEANING_DIMENSIONS = 96
_TELLING_ENDINGS = (
    ("ion", "ions", "ity", "ment", "ness", "ence", "ance"),
    ("ic", "al", "ous", "ive"),
    "ly",
    "ing",
    "ed",
)
_ENDINGS = {"s": [""], "es": [""], "ies": ["y"], "ied": ["y"], "ed": ["e", ""], "ing": ["e", ""], "ly": ["", "le"]}
_ENDINGS |= {"er": ["e", ""], "est": ["e", ""]}


def keys_in(sentence: str) -> list[str]:
    return [key for word in words(sentence) for key in keys(word.lower())]


@cache
def wordnet() -> dict[str, set[str]]:
    """WordNet's lemmas by part of speech, in lower case, as the parser's lemmatiser has them."""
    index = Lookups().from_disk(default_pipeline() / "lemmatizer" / "lookups").get_table("lemma_index")
    return {pos: set(index[pos]) for pos in ("noun", "verb", "adj", "adv")}


@cache
def webster() -> set[str]:
    """The headwords of Webster's Second International Dictionary (1934). Unlike `wordnet`'s, they keep their case."""
    return get_english_words_set(["web2"])


def in_webster(word: str) -> bool:
    """Whether that dictionary has the word, perhaps without a British "ae" or "oe", as in "haematuria"."""
    return word in webster() or re.sub("[ao]e", "e", word) in webster()


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """The keys that tables list, commonest first."""

    keys: list[str]

    @classmethod
    def of(cls, sentences: Iterable[str]) -> "Vocabulary":
        """The commonest words of English, the rarer ones that a dictionary lists, and all those of the sentences."""
        common = (key for word in wordfreq.top_n_list("en", COMMONEST) for key in keys_in(word) if key.isascii())
        lemmas = sorted(lemma for lemma in set.union(*wordnet().values()) if lemma.isascii() and lemma.isalpha())
        rarer = compress(lemmas, lexicons.load("spelling_frequency").lookup(lemmas) >= RAREST_LEMMA_ZIPF)
        rarest = (word for word in wordfreq.iter_wordlist("en") if in_webster(word) and len(word) <= LONGEST_KEY)
        used = {key for sentence in sentences for key in keys_in(sentence)}
        return cls(list(dict.fromkeys([*common, *rarer, *rarest, *sorted(used), REST_OF_NAME])))

    @cached_property
    def row(self) -> dict[str, int]:
        """The row of each key. A British spelling has that of its American one, so that the two cost the same."""
        rows = {key: row for row, key in enumerate(self.keys)}
        frequencies = {key: zipf for key, zipf in zip(self.keys, self.frequency, strict=True) if zipf >= 2}
        american = american_spellings(frequencies, frequencies, margin=0.3)
        return {key: rows[american.get(key, key)] for key in rows}

    @cached_property
    def frequency(self) -> np.ndarray:
        """On the Zipf scale."""
        return np.nan_to_num(lexicons.load("spelling_frequency").lookup(self.keys), nan=0.5)

    @cached_property
    def in_dictionary(self) -> np.ndarray:
        """Which keys the CMU Pronouncing Dictionary lists."""
        return ~np.isnan(lexicons.load("syllables").lookup(self.keys))

    @cached_property
    def features(self) -> np.ndarray:
        """Standardised columns on each key's frequency and spelling. All come from lexicons that anyone may use."""
        by_rank = zip_longest(*map(stems, self.keys), fillvalue="")
        of_stems = np.fmax.reduce([lexicons.load("spelling_frequency").lookup(each) for each in by_rank])
        columns = [
            self.frequency,
            np.fmax(of_stems, self.frequency),
            *(np.maximum(self.frequency - knot, 0) for knot in (3, 4, 5, 6)),
            [min(len(key), 16) for key in self.keys],
            syllables(self.keys).clip(max=7),
            ["0" in key for key in self.keys],
            [not set(key) & set("aeiouy0") for key in self.keys],
            np.nan_to_num(lexicons.load("foreignness").lookup(self.keys)),
            self.in_dictionary,
            *([key.endswith(endings) for key in self.keys] for endings in _TELLING_ENDINGS),
        ]
        matrix = np.column_stack(columns).astype(np.float32)
        return (matrix - matrix.mean(axis=0)) / matrix.std(axis=0)

    def ratings(self, names: Iterable[str]) -> np.ndarray:
        """Two standardised columns for each lexicon: its value for each key or its stem, and whether it has one."""
        by_rank = list(zip_longest(*map(stems, self.keys), fillvalue=""))
        columns = []
        for name in names:
            values = np.array([lexicons.load(name).lookup(each) for each in by_rank])
            first = values[np.isnan(values).argmin(axis=0), np.arange(len(self.keys))]
            columns += [zscore(np.nan_to_num(first, nan=np.nanmean(first))), zscore(np.isnan(first) * 1.0)]
        return np.reshape(columns, (-1, len(self.keys))).T.astype(np.float32)

    @cached_property
    def vectors(self) -> np.ndarray:
        """A small encoder's vector of each word on its own."""
        return mean_vectors(WORD_ENCODER, [key.replace("0", "7") or "-" for key in self.keys]).astype(np.float32)

    @cached_property
    def meanings(self) -> np.ndarray:
        """The main components of the vectors."""
        components = PCA(MEANING_DIMENSIONS, svd_solver="covariance_eigh").fit_transform(self.vectors)
        return components / components[:, 0].std()

    def counts(self, sentences: Iterable[Iterable[str]]) -> sparse.csr_array:
        """How often each sentence, given as its words in lower case, holds each key."""
        rows = [[self.row[key] for word in sentence if word for key in keys(word)] for sentence in sentences]
        return _counts(rows, len(self.keys))

    def table(
        self, values: np.ndarray, listed: np.ndarray | None = None, for_spelling: np.ndarray | None = None
    ) -> WordTable:
        """A table of a row of values for each key, or for the `listed` ones.

        A ridge regression on the spelling of the rare keys estimates the values of any other word. It is fitted to
        `for_spelling`, which is `values` by default.
        """
        respelt = list(self.row.values())
        values, for_spelling = values[respelt], (values if for_spelling is None else for_spelling)[respelt]
        rare = np.flatnonzero(self.frequency < RARE_ZIPF)
        spellings = _counts([spelling(self.keys[row]) for row in rare], BUCKETS)
        fitted = Ridge(alpha=10).fit(spellings, for_spelling[rare])
        rows = np.arange(len(values)) if listed is None else np.flatnonzero(listed)
        by_spelling = fitted.coef_.reshape(-1, BUCKETS).T
        return WordTable.of([self.keys[row] for row in rows], values[rows], by_spelling, np.ravel(fitted.intercept_))


def _counts(rows: list[list[int]], width: int) -> sparse.csr_array:
    starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    columns = np.fromiter((column for row in rows for column in row), np.int32)
    counts = sparse.csr_array((np.ones(len(columns), np.float32), columns, starts), shape=(len(rows), width))
    counts.sum_duplicates()
    return counts


def stems(key: str) -> list[str]:
    """The key, and then what it may be an inflection of."""
    found = [key, key.partition("'")[0], key.partition("n't")[0]]
    for ending, replaced in _ENDINGS.items():
        if key.endswith(ending) and len(stem := key.removesuffix(ending)) >= 3:
            found += [stem + each for each in replaced]
            found += [stem[:-1]] if stem[-1] == stem[-2] else []
    return found
