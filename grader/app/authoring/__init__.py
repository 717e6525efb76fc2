"""Starts a course folder, from a template or as a variant of another assignment."""
