"""One HTML page of the published tables. Its markup, styles and scripts are in assets/."""
