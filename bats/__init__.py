"""Says how simple an English text is, and why."""

__version__ = "0.1.0"
