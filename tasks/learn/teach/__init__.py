"""Teach a lake: choose sentences, keep the answers, and fit a model of its own to them."""
