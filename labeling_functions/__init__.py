"""The measures of the built-in catalogue, grouped by the paper's categories.

As in the paper, a "ratio" is per token, punctuation included. A "share" is of words or of sentences.
"""
