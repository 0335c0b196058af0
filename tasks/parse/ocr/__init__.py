"""Read scanned pages with the Tesseract program, where it is installed."""
