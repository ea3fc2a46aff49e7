"""Checks of this implementation against outside references. Neither paper has them."""
