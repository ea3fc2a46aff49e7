"""The pipeline's networks as matrix products over many sentences.

A sentence must get the same result in any batch, but BLAS rounds small or ragged products differently
from large ones. So wide products are padded to regular sizes, and narrow ones use double precision.
"""

from collections import defaultdict
from collections.abc import Generator
from itertools import chain
from pathlib import Path

import numpy as np
import srsly
from thinc.api import NumpyOps

Layers = dict[str, list[dict[str, np.ndarray]]]

# A walk reads one sentence. It yields the tokens in view (-1 for none), then the number of its
# situation, and is sent the best move allowed in that situation. At the end it yields an empty tuple.
Walk = Generator[tuple[int, ...], int, None]

WIDTH = 96  # of a token's vector
REACH = 4  # how far the window layers look to each side, and so the gap between sentences
BLOCK = 384  # tokens encoded together: few enough to stay in the processor's cache


def read_layers(component: Path) -> Layers:
    """The parameters of a component's layers, by kind of layer and in order."""
    saved = srsly.read_msgpack(component / "model")
    layers = defaultdict(list)
    for node, parameters, attributes in zip(saved["nodes"], saved["params"], saved["attrs"], strict=True):
        if "seed" in attributes:
            parameters["seed"] = srsly.msgpack_loads(attributes["seed"])
        layers[node["name"]].append(parameters)
    return layers


def _regular(size: int) -> int:
    return max(32, size + -size % 16)


class Maxout:
    """A maxout layer and its normalisation. Tokens are columns, which gives NumPy long rows to work on."""

    def __init__(self, maxout: dict[str, np.ndarray], norm: dict[str, np.ndarray]) -> None:
        with_bias = np.dstack([maxout["W"], maxout["b"]])
        self._weights = np.concatenate(with_bias.swapaxes(0, 1))
        self._gain, self._shift = norm["G"][:, None], norm["b"][:, None]

    def __call__(self, parts: list[np.ndarray]) -> np.ndarray:
        count = parts[0].shape[1]
        inputs = np.empty((self._weights.shape[1], _regular(count)), np.float32)
        np.concatenate(parts, out=inputs[:-1, :count])
        inputs[:, count:], inputs[-1] = 0, 1
        best = (self._weights @ inputs).reshape(3, WIDTH, -1).max(axis=0)
        best -= best.sum(axis=0) / WIDTH
        best /= np.sqrt(np.square(best).sum(axis=0) / WIDTH + 1e-8)
        best *= self._gain
        best += self._shift
        return best[:, :count]


class Encoder:
    """spaCy's MultiHashEmbed and MaxoutWindowEncoder: a vector for each token in its context."""

    def __init__(self, layers: Layers) -> None:
        self._ops = NumpyOps()
        self._tables = layers["hashembed"]
        self._mix, *self._windows = map(Maxout, layers["maxout"], layers["layernorm"])

    def __call__(self, features: np.ndarray, codes: np.ndarray, bounds: np.ndarray) -> np.ndarray:
        """One row per token, given the features of each type, each token's type and the sentences."""
        types, codes = np.unique(codes, return_inverse=True)
        blocks = [
            self._embed(features[types[first : first + BLOCK]]) for first in range(0, len(types), BLOCK)
        ]
        embedded = np.concatenate([*blocks, np.zeros((1, WIDTH), np.float32)])
        places = np.arange(len(codes)) + REACH * np.repeat(np.arange(len(bounds) - 1), np.diff(bounds))
        line = np.full(places[-1] + 1 + 2 * REACH, -1)  # the gaps take the row of zeros
        line[places + REACH] = codes
        step = BLOCK - 2 * REACH
        blocks = [self._look_around(embedded[line[at : at + BLOCK]]) for at in range(0, places[-1] + 1, step)]
        return np.concatenate(blocks)[places]

    def _embed(self, features: np.ndarray) -> np.ndarray:
        parts = []
        for table, column in zip(self._tables, features.T.copy(), strict=False):
            rows = self._ops.hash(column, table["seed"]) % len(table["E"])
            parts.append(table["E"].take(rows.T, axis=0).sum(axis=0).T)
        return self._mix(parts).T

    def _look_around(self, block: np.ndarray) -> np.ndarray:
        """Each layer joins a token with its two neighbours, and so loses one at either end."""
        vectors = block.T.copy()
        for window in self._windows:
            vectors = vectors[:, 1:-1] + window([vectors[:, :-2], vectors[:, 1:-1], vectors[:, 2:]])
        return vectors.T


class Tagger:
    def __init__(self, layers: Layers) -> None:
        (softmax,) = layers["softmax"]
        self._weights, self._bias = softmax["W"].T.astype(float), softmax["b"]

    def __call__(self, vectors: np.ndarray) -> np.ndarray:
        return (vectors @ self._weights + self._bias).argmax(axis=1)


class MoveChooser:
    """spaCy's TransitionBasedParser network, which takes a step in every sentence at once."""

    def __init__(self, layers: Layers, allowed: list[list[bool]]) -> None:
        """`allowed` says, for each situation, which moves may be made."""
        (lower,), (upper, narrowing) = layers["precomputable_affine"], layers["linear"]
        slots, hidden, pieces, _ = lower["W"].shape
        weights = lower["W"].swapaxes(1, 2).reshape(slots * pieces * hidden, -1).astype(float)
        self._weights = (weights @ narrowing["W"]).T.astype(np.float32, order="C")
        # Each slot holds a token or the padding. Measured from a token's bias, so that bias is added once.
        token_bias = (weights @ narrowing["b"]).reshape(slots, -1)
        self._padding = (lower["pad"][0].swapaxes(1, 2).reshape(slots, -1) - token_bias).astype(np.float32)
        self._bias = lower["b"].T.ravel() + token_bias.sum(axis=0)
        self._upper = upper["W"].T.astype(float)
        self._move_bias = np.where(allowed, upper["b"].astype(float), -np.inf)

    def __call__(self, vectors: np.ndarray, walks: list[Walk]) -> None:
        """Lead each walk to its end."""
        slots, hidden = len(self._padding), len(self._upper)
        padded = np.zeros((_regular(len(vectors) + 1), WIDTH), np.float32)
        padded[: len(vectors)] = vectors
        shares = (padded @ self._weights).reshape(len(padded), slots, -1)  # of each token, in each slot
        shares[-1] = self._padding
        slot = np.arange(slots)[:, None]
        states = [next(walk) for walk in walks]
        while walks := [walk for walk, state in zip(walks, states, strict=True) if state]:
            table = np.fromiter(chain.from_iterable(states), np.intp).reshape(len(walks), -1).T
            pieces = np.add.reduce(shares[table[:-1], slot]) + self._bias
            scores = np.maximum(pieces[:, :hidden], pieces[:, hidden:]) @ self._upper
            scores += self._move_bias.take(table[-1], axis=0)
            moves = scores.argmax(axis=1).tolist()
            states = [walk.send(move) for walk, move in zip(walks, moves, strict=True)]
