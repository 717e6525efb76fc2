"""Dumps become findings, and findings become scores. Everything here is a pure function."""
