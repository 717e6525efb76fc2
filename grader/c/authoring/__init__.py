"""Makes a C assignment from what an instructor already has."""
