"""Runs jobs on assembled programs: a core in WebAssembly, and MARS's memory, services and devices."""
