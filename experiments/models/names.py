"""Learning which words are the names of people and places, from how the training sentences use them."""

import calendar
from collections.abc import Iterator, Sequence
from itertools import compress
from typing import Any

import numpy as np
from scipy.special import expit, logit
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.feature_extraction.text import HashingVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import KFold, cross_val_predict

import bats
from bats.comparing import networks
from bats.models.word_table import WordTable, keys
from bats.text import lexicons, words
from experiments.models.vectors import stored_rows
from experiments.models.words import RARE_ZIPF, Vocabulary, in_webster, stems, wordnet

PRIOR_USES = 3  # how many uses of a word the classifier's opinion counts for
COMMON_ZIPF = 3.3
# The least probability at which a word counts as a name: with a sign such as a capital, and anywhere.
THRESHOLDS = {"common": (0.1, 0.5), "rare": (0.05, 0.2)}
SURELY_ORDINARY = 0.1  # below this probability, a rare word of a dictionary is no name, even with a capital
UNSURE = (0.03, 0.7)  # between these probabilities, a language model is asked too. It is too slow to ask of every key
UNLISTED_LOG_ODDS = 2.2  # a word that no table lists is more often a name than the rare words that are listed
CAPITAL_WEIGHT, USUAL_CAPITAL_LOG_ODDS = 0.7, 1.0
PEOPLE_AND_PLACES = ("PERSON", "GPE", "LOC", "NORP")  # spaCy's entity labels; the last is for nationalities
SENTENCES_A_BATCH = 2_000
CALENDAR = [name.lower() for name in (*calendar.month_name[1:], *calendar.day_name)]


def name_columns(vocabulary: Vocabulary, sentences: Sequence[str]) -> np.ndarray:
    """The two columns that `bats.models.stand_ins.find_names` reads: each key's log-odds, less each threshold's.

    A key's probability is its share of uses as a name, smoothed by a classifier's opinion of the word itself.
    """
    as_name, as_word = _uses(vocabulary, sentences)
    prior = _prior(vocabulary, as_name + as_word > 0, as_name > as_word)
    is_unsure = (vocabulary.frequency < COMMON_ZIPF) & (prior > UNSURE[0]) & (prior < UNSURE[1])
    by_case = _capital_log_odds(list(compress(vocabulary.keys, is_unsure)))
    prior[is_unsure] = expit(logit(prior[is_unsure]) + CAPITAL_WEIGHT * (by_case - USUAL_CAPITAL_LOG_ODDS))
    probability = (as_name + PRIOR_USES * prior) / (as_name + as_word + PRIOR_USES)
    probability[[vocabulary.row[name] for name in CALENDAR]] = 0
    frequency = vocabulary.frequency[:, None]
    thresholds = np.where(frequency >= COMMON_ZIPF, THRESHOLDS["common"], THRESHOLDS["rare"])
    columns = logit(probability.clip(0.01, 0.99))[:, None] - logit(thresholds)
    is_listed = vocabulary.in_dictionary | np.any([*_in_wordnet(vocabulary)], axis=0)
    is_ordinary = is_listed & (probability < SURELY_ORDINARY)
    is_rare = vocabulary.frequency < RARE_ZIPF
    columns[is_rare, 0] = np.where(is_ordinary, -1, 1)[is_rare]
    return columns


def name_table(vocabulary: Vocabulary, columns: np.ndarray) -> WordTable:
    """A small table of those columns. It lists a rare word only if its spelling would mislead."""
    common = vocabulary.frequency >= COMMON_ZIPF
    by_spelling = with_names(vocabulary, columns, common).values(vocabulary.keys)
    return with_names(vocabulary, columns, common | ((by_spelling > 0) != (columns > 0)).any(axis=1))


def with_names(vocabulary: Vocabulary, values: np.ndarray, listed: np.ndarray | None = None) -> WordTable:
    """A table of values that end with `name_columns`. Any unlisted word with a capital counts as a name."""
    for_spelling = values.copy()
    for_spelling[:, -2] = 1
    for_spelling[:, -1] += UNLISTED_LOG_ODDS
    return vocabulary.table(values, listed, for_spelling)


def _prior(vocabulary: Vocabulary, used: np.ndarray, is_name: np.ndarray) -> np.ndarray:
    """The probability that each key is a name, by boosted trees that are fitted to the `used` keys."""

    def stacked(inputs: Any, strength: float) -> np.ndarray:
        """A logistic regression's log-odds, out of fold for the keys that it is fitted to."""
        regression = LogisticRegression(C=strength, max_iter=300).fit(inputs[used], is_name[used])
        log_odds, folds = regression.decision_function(inputs), KFold(shuffle=True, random_state=0)
        log_odds[used] = cross_val_predict(
            regression, inputs[used], is_name[used], cv=folds, method="decision_function"
        )
        return log_odds

    letters = HashingVectorizer(analyzer="char_wb", ngram_range=(2, 5), n_features=2**18, alternate_sign=False)
    opinions = [stacked(vocabulary.vectors, 0.3), stacked(letters.transform(vocabulary.keys), 10)]
    listings = [*_in_wordnet(vocabulary), *_in_webster(vocabulary)]
    inputs = np.column_stack([*opinions, vocabulary.features, *listings, *_inflections(vocabulary)])
    trees = HistGradientBoostingClassifier(learning_rate=0.06, max_iter=200, random_state=0)
    return trees.fit(inputs[used], is_name[used]).predict_proba(inputs)[:, 1]


def _capital_log_odds(keys: list[str]) -> np.ndarray:
    """How much likelier a language model finds each key with a capital than without."""
    name, revision = networks.LANGUAGE_MODEL
    spellings = [f" {spelt}" for key in keys for spelt in (key, key.capitalize())]
    surprisal = stored_rows(f"surprisal-{revision[:8]}", name, spellings, networks.surprisal)[:, 0].astype(float)
    return surprisal[::2] - surprisal[1::2]


def _in_wordnet(vocabulary: Vocabulary) -> Iterator[list[bool]]:
    """For each part of speech, which keys WordNet lists, and which are inflections of a word that it lists."""
    other_stems = [set(stems(key)) - {key} for key in vocabulary.keys]
    for lemmas in wordnet().values():
        yield [key in lemmas for key in vocabulary.keys]
        yield [not lemmas.isdisjoint(own) for own in other_stems]


def _in_webster(vocabulary: Vocabulary) -> Iterator[list[bool]]:
    """Which keys Webster's lists in lower case, which are inflections of those, and which it lists with a capital."""
    yield [in_webster(key) for key in vocabulary.keys]
    yield [any(map(in_webster, stems(key))) for key in vocabulary.keys]
    yield [in_webster(key.capitalize()) for key in vocabulary.keys]


def _inflections(vocabulary: Vocabulary) -> Iterator[np.ndarray]:
    """For each ending, how much commoner each key is with it. A name takes "'s", and an ordinary word the others."""
    for ending in ("'s", "s", "es", "ed", "ing", "ly"):
        inflected = [(key.removesuffix("e") if ending[0] in "ei" else key) + ending for key in vocabulary.keys]
        yield np.nan_to_num(lexicons.load("spelling_frequency").lookup(inflected), nan=0.5) - vocabulary.frequency


def _uses(vocabulary: Vocabulary, sentences: Sequence[str]) -> np.ndarray:
    """How often each key is used as a name, and as an ordinary word.

    A name has a capital, and spaCy takes it for a person or a place. An ordinary word is in lower case. Other uses
    count as neither: "Nutrition" in the title of a law, or a sentence's first word, which spaCy often mistakes.
    """
    cased = [each for each in sentences if each[0].isupper() and not each.istitle()]  # some corpora lost their capitals
    uses = np.zeros((2, len(vocabulary.keys)))
    for start in range(0, len(cased), SENTENCES_A_BATCH):
        texts = bats.ParsedTexts.of(cased[start : start + SENTENCES_A_BATCH])
        entities = texts.entities
        ordinary = [word for word in texts.words.text.tolist() if word.islower()]
        names = [
            word
            for sentence, (first, end), label in zip(entities.sentence, entities.offsets(), entities.label, strict=True)
            if label in PEOPLE_AND_PLACES and first > 0
            for word in words(texts.batch.sentences[sentence][first:end])
            if word.istitle()
        ]
        for counts, found in zip(uses, (names, ordinary), strict=True):
            for key, *other_halves in map(keys, map(str.lower, found)):
                if not other_halves and key in vocabulary.row:
                    counts[vocabulary.row[key]] += 1
    return uses
