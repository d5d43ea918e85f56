"""Tests of report=, `isaopt report` and `isaopt bisect`."""
