"""What counts as a report at all. The limits are far above any real one."""

MAX_FILE_BYTES = 100_000_000
MAX_PAGES = 2_000
MAX_TEXT_CHARACTERS = 1_000_000
MAX_SENTENCE_CHARACTERS = 3_000
MAX_READING_SECONDS = 120
MAX_WORKER_BYTES = 1_500_000_000
MAX_DOWNLOAD_SECONDS = 600
MAX_OCR_SECONDS = 90
PDF_HEADER_BYTES = 1024

TOO_LARGE = f"the file is larger than the limit of {MAX_FILE_BYTES // 1_000_000} MB"
TOO_LONG = f"the text is longer than the limit of {MAX_TEXT_CHARACTERS:,} characters"


def is_pdf(data: bytes) -> bool:
    return b"%PDF-" in data[:PDF_HEADER_BYTES]
