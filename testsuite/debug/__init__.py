"""Checks the values that gdb shows in optimised code against those of a build at -O0."""
