"""Reruns a few cases step by step on the builtin engine, to say why they fail. It never changes a verdict."""
