"""Find a page's tables, ruled or not, and join those that a page break splits."""
