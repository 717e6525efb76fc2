"""Containers and channels, in which an engine runs other people's code."""
