"""The tools that watch a run's use of memory."""
