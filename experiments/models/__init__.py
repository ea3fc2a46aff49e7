"""How the built-in models are made. `python -m experiments.models` rebuilds them; docs/models.md gives the method.

`data` and `transformations` give the evidence, and `corpus` turns it into matrices with `words` and `vectors`.
`fitting` trains a `recipe`'s `network`, and `finishing` calibrates it by `validation`. `building` does that for each
model, `search` compares recipes, and `difficulty` makes the table behind hard words.
"""
