"""The SPIM dialect, and its comparison with the real spim."""
