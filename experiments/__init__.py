"""The experiments of both papers, on the public API of bats. `python -m experiments --help` lists them."""
