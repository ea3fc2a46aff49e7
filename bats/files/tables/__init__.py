"""Files that hold rows. Each format's module reads it into a `Sheet`, and writes it. `formats` chooses among them."""
