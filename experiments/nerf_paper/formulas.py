"""The formulas that the paper compares."""

ORIGINAL = ("nerf", "fkgl", "fog", "smog", "coleman_liau", "ari")
WITH_ADJUSTED = ("nerf", *(name + variant for name in ORIGINAL[1:] for variant in ("", "_adjusted")))
