"""Results become terminal output and files. Nothing here reads anything but results."""
