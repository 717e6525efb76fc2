"""A MIPS assignment: its files, its cases, and the call that each case makes."""
