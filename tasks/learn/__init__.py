"""Labels, training and evaluation. The nightly run uses none of it."""
