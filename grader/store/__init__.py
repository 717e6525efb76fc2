"""What an output folder remembers between runs."""
