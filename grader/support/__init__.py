"""Text, files, errors, YAML, tables, dates and processes. Nothing here knows of grading."""
