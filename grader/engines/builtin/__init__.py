"""An assembler and a simulator for the dialect of MARS 4.5, written from its observed behaviour."""
