"""YAML and a reference become parts, cases and expected values."""
