"""Templates: parsing, and generating render functions."""
