"""From labelled texts to a model, or to a formula's coefficients. `train` shows the way."""
