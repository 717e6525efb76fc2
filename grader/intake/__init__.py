"""Folders and files become submissions."""
