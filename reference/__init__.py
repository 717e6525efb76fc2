"""One package per assignment."""
