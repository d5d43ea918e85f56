"""Measures real programs with and without the plugin."""
