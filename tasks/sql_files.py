"""The SQL lives in files under sql/, beside this package both in a checkout and when installed."""

from pathlib import Path

SQL = Path(__file__).parent.parent / "sql"


def sql_file(name: str) -> str:
    return (SQL / name).read_text(encoding="utf-8")


def sql_folder(name: str) -> dict[str, str]:
    """Each file's name, without `.sql`, and its text, in the order of the names."""
    return {path.stem: path.read_text(encoding="utf-8") for path in sorted((SQL / name).glob("*.sql"))}
