"""Your measures. parametrizations.yaml may name any function in any module of this package."""

from spacy.tokens import Doc, Token

from bats import Measurement, ParsedTexts, measure

LEGAL_WORDS = ("aforementioned", "forthwith", "hereby", "herein", "notwithstanding", "pursuant", "thereof")


# The fast way: work on the columns of a whole batch. What you count is what explanations highlight.
@measure
def legal_words(texts: ParsedTexts) -> Measurement:
    """Words of legal jargon."""
    return texts.words.where(texts.words.lower.isin(*LEGAL_WORDS)).count()


# The plain way: take one spaCy Doc, and return a number, or the tokens or spans to count.
def question_marks(doc: Doc) -> list[Token]:
    """Question marks."""
    return [token for token in doc if token.text == "?"]
