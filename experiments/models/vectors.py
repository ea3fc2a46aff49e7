"""The encoders' vectors of sentences and words. They take most of a build's time, so they are kept on disk."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from rich.progress import track

from bats.files.storage import cache_folder, whole_file
from bats.models.encoder import Encoder
from experiments.models.data import digest

SHARD = 4_000  # strings a file; an interrupted build loses no more
WORD_ENCODER = Encoder("sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41", (6,))


def _token_means(encoder: Encoder, strings: Sequence[str]) -> np.ndarray:
    return np.array([tokens.vectors.mean(axis=0) for tokens in encoder.encode(strings)])


def mean_vectors(
    encoder: Encoder, strings: Sequence[str], compute: Callable[[Encoder, Sequence[str]], np.ndarray] = _token_means
) -> np.ndarray:
    """The mean of each string's token vectors, in half precision. `compute` gives those that the cache lacks."""
    return stored_rows(f"vectors-{digest(encoder)}", encoder.name, strings, partial(compute, encoder))


def stored_rows(
    name: str, model: str, strings: Sequence[str], compute: Callable[[Sequence[str]], np.ndarray]
) -> np.ndarray:
    """A pretrained model's row for each string, in half precision, kept in the cache's folder of that name."""
    folder = cache_folder() / "models" / name
    folder.mkdir(parents=True, exist_ok=True)
    known: dict[str, np.ndarray] = {}
    for path in folder.glob("[!.]*.npz"):
        with np.load(path) as shard:
            known.update(zip(shard["keys"].tolist(), shard["vectors"], strict=True))
    keys = list(map(digest, strings))
    missing = list({key: string for key, string in zip(keys, strings, strict=True) if key not in known}.items())
    for start in track(range(0, len(missing), SHARD), f"Running {model}", disable=not missing):
        new_keys, new_strings = zip(*missing[start : start + SHARD], strict=True)
        rows = compute(new_strings).astype(np.float16)
        with whole_file(folder / f"{digest(new_keys)}.npz") as draft:
            np.savez(draft, keys=np.array(new_keys), vectors=rows)
        known.update(zip(new_keys, rows, strict=True))
    return np.array([known[key] for key in keys])
