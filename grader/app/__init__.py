"""The use cases. Each returns values and reports its progress as events, and none prints."""
