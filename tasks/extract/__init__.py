"""Stage 4: the figures that a sentence states.

A sentence passes through terms, numbers, counts and link/, then timing and scope; mentions.py is the outline.
"""
