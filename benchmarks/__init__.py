"""Timings of bats and its peers. `make bench` runs them."""
