"""Dumps become findings. Everything here is a pure function."""
