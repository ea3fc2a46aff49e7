"""Lee and Lee, "Traditional Readability Formulas Compared for English", which introduces NERF."""
