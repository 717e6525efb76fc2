"""MIPS as an assignment's language, and facts about it that several layers share."""
