"""Appeal and country codes as users type them."""

import re


def appeal_code(text: str) -> str:
    code = "".join(text.split()).upper()
    if not re.fullmatch(r"[A-Z0-9_-]{1,20}", code):
        raise ValueError(f"{text!r} is not an appeal code such as MDRCD016")
    return code


def country_code(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z]{3}", text.strip()):
        raise ValueError(f"{text!r} is not a three-letter ISO country code such as UGA")
    return text.strip().upper()
