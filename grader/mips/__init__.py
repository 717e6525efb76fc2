"""Facts about MIPS and MARS's source text that several layers share."""
