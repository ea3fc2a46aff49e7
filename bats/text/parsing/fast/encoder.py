"""A vector for each token in its context: spaCy's MultiHashEmbed and MaxoutWindowEncoder, as matrix products.

Nearly all the work is in four layers that each read a token with its two neighbours. They are computed by
Winograd's method, which gets four tokens' outputs from six products where the plain way takes twelve.
"""

import numpy as np
from thinc.api import NumpyOps

from bats.text.parsing.fast.networks import Layers

WIDTH = 96  # of a token's vector
PIECES = 3  # a maxout layer keeps the greatest of this many outputs
REACH = 4  # how far the window layers look to each side, and so the gap between sentences
TILE = 4  # tokens whose outputs are found together
BLOCK = 1024  # tokens encoded together: few enough to stay in the processor's cache

_MEAN = np.full(WIDTH, 1 / WIDTH, np.float32)


def _powers(count: int) -> np.ndarray:
    """Return the matrix that evaluates a polynomial with `count` coefficients at six points, the last infinity."""
    return np.vstack([np.vander([1, 0, -1, 0.5, -2], count, increasing=True), np.eye(count)[-1]])


# Sliding a window is the transpose of multiplying polynomials, which is one product at each of those points.
_WEIGHTS_TO_POINTS = _powers(3)
_TOKENS_TO_POINTS = np.linalg.inv(_powers(TILE + 2)).T.astype(np.float32)
_POINTS_TO_OUTPUTS = _powers(TILE).T.astype(np.float32)


class Tok2Vec:
    """spaCy's tok2vec network, which gives each token a contextual vector. Inside, tokens are columns, for speed."""

    def __init__(self, layers: Layers) -> None:
        self._ops = NumpyOps()
        self._tables = layers["hashembed"]
        mix, *windows = zip(layers["maxout"], layers["layernorm"], strict=True)
        self._mix = _Maxout(*mix)
        self._windows = [_Window(*window) for window in windows]

    def embed(self, features: np.ndarray) -> np.ndarray:
        """The vector of each token type out of context, given a row of features for each."""
        return np.concatenate(
            [self._embed(features[first : first + BLOCK]) for first in range(0, len(features), BLOCK)]
        )

    def __call__(self, embedded: np.ndarray, codes: np.ndarray, bounds: np.ndarray) -> np.ndarray:
        """The vector of each token in context.

        Args:
            embedded: The vector of each type, and a last row of zeros.
            codes: Each token's type.
            bounds: The first token of each sentence, and the number of tokens.
        """
        # Lay the sentences end to end, padded to whole tiles. The gaps between them take the row of zeros.
        places = np.arange(len(codes)) + REACH * np.repeat(np.arange(len(bounds) - 1), np.diff(bounds))
        length = TILE * (places[-1] // TILE + 1)
        line = np.full(length + 2 * REACH, -1)
        line[places + REACH] = codes
        blocks = [self._run_windows(embedded[line[at : at + BLOCK]]) for at in range(0, length, BLOCK - 2 * REACH)]
        return np.concatenate(blocks)[places]

    def _embed(self, features: np.ndarray) -> np.ndarray:
        parts = []
        for table, column in zip(self._tables, features.T.copy(), strict=False):
            rows = self._ops.hash(column, table["seed"]) % len(table["E"])
            parts.append(table["E"].take(rows.T, axis=0).sum(axis=0))
        return self._mix(np.concatenate(parts, axis=1).T).T

    def _run_windows(self, block: np.ndarray) -> np.ndarray:
        """Apply the window layers to a block of vectors. Drop the `REACH` tokens at each end, which lack context."""
        tiles = np.zeros((TILE + 2, WIDTH, len(block) // TILE), np.float32)  # each with a token before and after
        vectors = tiles[1:-1]
        vectors[:] = block.reshape(-1, TILE, WIDTH).transpose(1, 2, 0)
        for window in self._windows:
            tiles[0, :, 1:] = vectors[-1, :, :-1]
            tiles[-1, :, :-1] = vectors[0, :, 1:]
            vectors += window(tiles)
        return vectors.transpose(2, 0, 1).reshape(-1, WIDTH)[REACH:-REACH]


class _Maxout:
    """A maxout layer and its normalisation."""

    def __init__(self, maxout: dict[str, np.ndarray], norm: dict[str, np.ndarray]) -> None:
        self._weights = np.concatenate(maxout["W"].swapaxes(0, 1))
        self._bias = maxout["b"].T.reshape(-1, 1)
        self._gain, self._shift = norm["G"][:, None], norm["b"][:, None]

    def __call__(self, inputs: np.ndarray) -> np.ndarray:
        outputs = self._outputs(inputs)
        best = np.maximum.reduce(outputs.reshape(*outputs.shape[:-2], PIECES, WIDTH, -1), axis=-3)
        best -= (_MEAN @ best)[..., None, :]
        best /= np.sqrt(_MEAN @ np.square(best) + 1e-8)[..., None, :]
        best *= self._gain
        best += self._shift
        return best

    def _outputs(self, inputs: np.ndarray) -> np.ndarray:
        return self._weights @ inputs + self._bias


class _Window(_Maxout):
    """A maxout layer over each token and its two neighbours, a tile at a time."""

    def __init__(self, maxout: dict[str, np.ndarray], norm: dict[str, np.ndarray]) -> None:
        super().__init__(maxout, norm)
        by_neighbour = self._weights.reshape(-1, 3, WIDTH).swapaxes(0, 1)
        self._weights = np.tensordot(_WEIGHTS_TO_POINTS, by_neighbour, 1).astype(np.float32)

    def _outputs(self, inputs: np.ndarray) -> np.ndarray:
        points = len(inputs)
        products = self._weights @ (_TOKENS_TO_POINTS @ inputs.reshape(points, -1)).reshape(inputs.shape)
        products[0] += self._bias  # what is added at the point 1 reaches every output alike
        return (_POINTS_TO_OUTPUTS @ products.reshape(points, -1)).reshape(TILE, PIECES * WIDTH, -1)
