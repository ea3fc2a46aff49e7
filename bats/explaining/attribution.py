"""Sharing a model's terms out among its measures, and each measure's share among the words behind it."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from bats.catalogue import Feature, Quantity
from bats.measuring import ParsedTexts
from bats.models import Model


class Share(NamedTuple):
    """What one feature's rules on one quantity make of each part."""

    quantity: Quantity
    value: np.ndarray
    contribution: np.ndarray
    rule: np.ndarray  # the column of the rule that says most
    fired: np.ndarray  # whether it fired: in a tree, a rule also counts when it does not
    high: np.ndarray  # whether the value is on the high side of its threshold


class Causes(NamedTuple):
    """Distinct stretches of sentences, with how far each moves the score of its part."""

    part: np.ndarray
    place: np.ndarray  # rows of sentence, start and end
    blame: np.ndarray
    leading: np.ndarray  # whether it is evidence for its part's leading share

    def where(self, chosen: np.ndarray) -> "Causes":
        return Causes(*(column[chosen] for column in self))

    def at_least(self, fraction: float) -> "Causes":
        """Those with this fraction of the blame of the worst in their part."""
        worst = np.zeros(self.part.max(initial=-1) + 1)
        np.maximum.at(worst, self.part, self.blame)
        return self.where(self.blame >= fraction * worst[self.part])


class Attribution:
    """A model's terms for `parts`: texts or sentences, each scored whole."""

    def __init__(self, model: Model, parts: ParsedTexts) -> None:
        self.model, self.parts = model, parts
        table = model.values(parts)
        values = dict(zip(model.rules.quantities, table.T, strict=True))
        fired = model.rules.fired(table)
        terms = model.predictor.contributions(fired)
        columns: dict[tuple[Feature, Quantity], list[int]] = {}
        for column, rule in enumerate(model.rules):
            columns.setdefault((rule.feature, rule.quantity), []).append(column)
        thresholds = np.array([rule.threshold for rule in model.rules])
        upwards = np.array([">" in rule.comparison for rule in model.rules])
        self.shares: dict[Feature, list[Share]] = {}
        for (feature, quantity), own in columns.items():
            value, own_terms = values[quantity], np.ascontiguousarray(terms[:, own])
            contribution = own_terms.sum(axis=1)
            # Of the rules that pull the way of their sum, the one with the nearest threshold says most.
            distance = np.nan_to_num(abs(thresholds[own] - value[:, None]))
            nearest = np.take(own, np.where(own_terms * contribution[:, None] > 0, distance, np.inf).argmin(axis=1))
            did_fire = fired[np.arange(len(value)), nearest]
            share = Share(quantity, value, contribution, nearest, did_fire, did_fire == upwards[nearest])
            self.shares.setdefault(feature, []).append(share)

    def totals(self) -> np.ndarray:
        """A row for each feature, with its contribution to each part."""
        totals = [np.sum([share.contribution for share in shares], axis=0) for shares in self.shares.values()]
        return np.reshape(totals, (len(totals), len(self.parts)))

    def causes(self, shares: Iterable[Share], sign: np.ndarray | int, lead: np.ndarray | int = -1) -> Causes:
        """Split each contribution of the given sign equally among its evidence, and add them up in reading order.

        `sign`, and `lead` as a position in `shares`, are given for each part or for all.
        """
        found = [Causes(np.zeros(0, int), np.zeros((0, 3), int), np.zeros(0), np.zeros(0, bool))]
        for position, share in enumerate(shares):
            pulling = (share.contribution * sign > 0) & ~np.isnan(share.value)
            evidence = self.model.catalogue.measurement(self.parts, share.quantity).evidence
            for high in set(share.high[pulling].tolist()):
                if units := evidence(high):
                    units = units.where((pulling & (share.high == high))[units.owner])
                    blame = abs(share.contribution[units.owner]) / np.bincount(units.owner)[units.owner]
                    place = np.column_stack((units.sentence, units.offsets()))
                    found.append(Causes(units.owner, place, blame, (pulling & (lead == position))[units.owner]))
        pieces = Causes(*map(np.concatenate, zip(*found, strict=True)))
        keys = np.ravel_multi_index(tuple(pieces.place.T), pieces.place.max(axis=0, initial=0) + 1)
        _, first, same = np.unique(keys, return_index=True, return_inverse=True)
        blame, leading = np.bincount(same, pieces.blame), np.bincount(same, pieces.leading)
        return pieces.where(first)._replace(blame=blame, leading=leading > 0)
