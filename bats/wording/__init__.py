"""The tables of plain alternatives, and finding their phrases in texts. Nothing here needs the parser."""

from bats.wording.buried import BuriedVerb, find_buried_verbs
from bats.wording.phrases import Match, find_phrases, find_wordy_phrases
from bats.wording.stretches import Stretch, as_units

__all__ = ["BuriedVerb", "Match", "Stretch", "as_units", "find_buried_verbs", "find_phrases", "find_wordy_phrases"]
