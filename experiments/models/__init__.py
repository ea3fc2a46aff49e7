"""The recipes of the built-in models. `python -m experiments.models` rebuilds them."""
