"""Words and pictures, in English and Russian."""
