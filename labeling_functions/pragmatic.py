"""How specific a text's information is."""

from bats import Measurement, ParsedTexts, measure

SCALE = (1, 5)


@measure(bounds=SCALE)
def mean_concreteness(texts: ParsedTexts) -> Measurement:
    """How concrete the words are on average, from 1 to 5."""
    return texts.tokens.mean(texts.tokens.rating("concreteness"))


@measure(bounds=SCALE)
def median_concreteness(texts: ParsedTexts) -> Measurement:
    """How concrete the median word is, from 1 to 5."""
    return texts.tokens.median(texts.tokens.rating("concreteness"))


@measure(bounds=SCALE)
def max_concreteness(texts: ParsedTexts) -> Measurement:
    """How concrete the most concrete word is, from 1 to 5."""
    return texts.tokens.max(texts.tokens.rating("concreteness"))
