"""Calls a function of which there is only a declaration, through a driver that is written for it."""
