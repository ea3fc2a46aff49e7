"""Making labels the ARTS way: judge pairs of texts, then turn the judgments into scores."""

from bats.ranking.scores import bradley_terry, elo

__all__ = ["bradley_terry", "elo"]
