"""Rebuilds Debian source packages with and without the plugin, and compares the results."""
