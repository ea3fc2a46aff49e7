"""Asking a judge about each match, and saving every answer at once."""

import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from bats.ranking.journal import open_journal
from bats.ranking.judgments import Judgment
from bats.ranking.plan import Match, unplayed
from bats.support.errors import BatsError

PATIENCE = 5  # a run ends once unusable answers outnumber usable ones by this many


class Judge(Protocol):
    name: str
    parallel: int  # questions at a time; with 0 they are asked in the caller's thread, as a keyboard needs

    def first_is_harder(self, first: str, second: str) -> bool: ...


class Paused(Exception):
    """The judge will go on another time."""


class UnusableAnswer(BatsError):
    """The judge answered, but chose neither text."""


def collect(
    plan: list[Match], judge: Judge, path: str | Path, progress: Callable[[int, int], None] = lambda done, total: None
) -> int:
    """Add to the file at `path` what `judge` has not yet judged of `plan`. Returns how many matches are left."""
    with open_journal(Path(path)) as (earlier, save):
        waiting = unplayed(plan, (judgment for judgment in earlier if judgment.judge == judge.name))
        saved: list[Match] = []
        unusable: list[UnusableAnswer] = []

        def play(match: Match) -> None:
            try:
                choice = judge.first_is_harder(match.first, match.second)
            except UnusableAnswer as error:  # one text that a model refuses must not hold up the others
                unusable.append(error)
                if len(unusable) >= len(saved) + PATIENCE:
                    raise Paused from error
                return
            save(Judgment(match.first, match.second, choice, judge.name, match.order))
            saved.append(match)
            progress(len(plan) - len(waiting) + len(saved), len(plan))

        progress(len(plan) - len(waiting), len(plan))
        with suppress(Paused):
            _each(play, waiting, judge.parallel)
    left = len(waiting) - len(saved)
    if unusable:
        raise BatsError(
            f"{unusable[0]} Matches left: {left:,}. Run again to ask for those, or pass --score-only to do without."
        )
    return left


def _each(play: Callable[[Match], None], matches: Iterable[Match], threads: int) -> None:
    """After an error or Ctrl-C no match begins, but those under way are finished, since they are paid for."""
    queue, stop = iter(matches), threading.Event()

    def work() -> None:
        try:
            while not stop.is_set() and (match := next(queue, None)):
                play(match)
        finally:
            stop.set()

    if not threads:
        work()
        return
    with ThreadPoolExecutor(threads) as pool:
        try:
            for worker in [pool.submit(work) for _ in range(threads)]:
                worker.result()
        finally:
            stop.set()
