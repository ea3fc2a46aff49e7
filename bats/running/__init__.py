"""The one way to run: options, the jobs that every interface shares, and the workers that carry them out.

`inputs` takes what a Python caller gives. `workers` runs one of the `jobs` on it in batches, with a `pool` if that
pays. `frames` gathers the results for pandas, and `rows` streams them to a file.
"""
