"""SPIM 8.0, as Debian builds it. `dialect.py` gathers the other files into one value."""
