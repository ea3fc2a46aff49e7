"""The linter: settings, and findings as plain data. Importing it is cheap, since other commands read the settings."""

from bats.checking.findings import CODES, Finding
from bats.checking.settings import Settings

__all__ = ["CODES", "Finding", "Settings"]
