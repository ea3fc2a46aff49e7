"""Making labels the ARTS way: judge pairs of texts, then turn the judgments into scores."""

from bats.ranking.agreement import Agreement, agreement, agreement_by_judge
from bats.ranking.collecting import Judge, Paused, collect
from bats.ranking.judges import ChatModel, Person
from bats.ranking.judgments import Judgment, score_judgments, tied_matches
from bats.ranking.plan import Match, plan_matches
from bats.ranking.reading import read_judgments
from bats.ranking.rows import Ranking, as_prose, rank_rows
from bats.ranking.scores import bradley_terry, elo

__all__ = [
    "Agreement",
    "ChatModel",
    "Judge",
    "Judgment",
    "Match",
    "Paused",
    "Person",
    "Ranking",
    "agreement",
    "agreement_by_judge",
    "as_prose",
    "bradley_terry",
    "collect",
    "elo",
    "plan_matches",
    "rank_rows",
    "read_judgments",
    "score_judgments",
    "tied_matches",
]
