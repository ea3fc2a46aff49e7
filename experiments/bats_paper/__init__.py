"""Kreutz, Haak, Engelmann and Schaer (2024), "BATS: BenchmArking Text Simplicity"."""
