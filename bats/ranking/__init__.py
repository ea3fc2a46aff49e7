"""Making labels the ARTS way: judge pairs of texts, then turn the judgments into scores.

`plan_matches` pairs the texts, `collect` asks a `Judge` and saves each answer, `read_judgments` reads them back,
and `score_judgments` gives each text a score to train on.

>>> plan = plan_matches(["Go.", "Please go now.", "Kindly vacate the premises."], matches=2)
>>> made = [Judgment(first, second, len(first) > len(second), "me", order) for order, first, second in plan]
>>> sorted(score_judgments(made).items(), key=lambda scored: scored[1])
[('Go.', 0.0), ('Please go now.', 0.5), ('Kindly vacate the premises.', 1.0)]
"""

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
