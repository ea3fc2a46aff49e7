"""How good a model, a rule or a measure is, and what a model learned."""
