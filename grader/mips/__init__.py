"""All that knows MIPS. language.py is the way in."""
