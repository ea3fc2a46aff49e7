"""Labelled texts on their way in: read, checked, measured once and put into folds."""
