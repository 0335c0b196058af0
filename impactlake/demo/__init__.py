"""Fictional reports, and a small GO API on loopback that serves them."""
