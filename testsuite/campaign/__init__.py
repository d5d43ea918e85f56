"""Hunts for miscompiles: builds programs with and without the plugin, and compares their runs."""
