"""An experiment's folder of tables and plots."""

import csv
import io
from collections.abc import Mapping, Sequence
from dataclasses import astuple, fields
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

from tasks.lake import write_whole


def write_results(out: Path, tables: Mapping[str, Sequence[Any]], plots: dict[str, Figure]) -> None:
    """A table's rows are dataclasses. Nothing is written before all is drawn."""
    files = {f"{name}.csv": _csv(rows) for name, rows in tables.items()}
    files |= {f"{name}.png": _png(figure) for name, figure in plots.items()}
    for name, data in files.items():
        write_whole(out / name, data)


def _csv(rows: Sequence[Any]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(field.name for field in fields(rows[0]))
    writer.writerows([round(cell, 4) if isinstance(cell, float) else cell for cell in astuple(row)] for row in rows)
    return text.getvalue().encode()


def _png(figure: Figure) -> bytes:
    data = io.BytesIO()
    figure.savefig(data, format="png")
    return data.getvalue()
