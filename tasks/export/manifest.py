"""The manifest of a release or an export: what made its files, and their hashes."""

import hashlib
import json
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyConnection

from tasks.lake import Lake, sha256_of
from tasks.settings import VERSION
from tasks.sql_files import sql_file, sql_folder

MANIFEST = "manifest.json"
# Raise it when a published or exported column is removed, renamed or changes its meaning.
SCHEMA_VERSION = 1
PROVENANCE = ("schema_version", "model_versions", "pcodes_sha256")


def provenance(database: DuckDBPyConnection, lake: Lake) -> dict[str, Any]:
    """Of the tables just built. An export copies it from its release, since the code and the list may have moved on."""
    models = {
        "impactlake": VERSION,
        "readers": [version for (version,) in database.sql(sql_file("exports/reader_versions.sql")).fetchall()],
        "rules": hashlib.sha256("".join(sql_folder("models").values()).encode()).hexdigest()[:12],
    }
    pcodes = sha256_of(lake.pcodes) if lake.pcodes.exists() else None
    return dict(zip(PROVENANCE, (SCHEMA_VERSION, models, pcodes), strict=True))


def write_manifest(folder: Path, contents: dict[str, Any]) -> None:
    manifest = contents | {"files": file_hashes(folder)}
    (folder / MANIFEST).write_text(json.dumps(manifest, indent=1, default=str) + "\n", encoding="utf-8")


def read_manifest(folder: Path) -> dict[str, Any]:
    """Empty if the folder has none, or another program's."""
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
    except (OSError, ValueError):
        return {}
    return manifest if isinstance(manifest, dict) and isinstance(manifest.get("files"), dict) else {}


def files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


def file_hashes(folder: Path) -> dict[str, str]:
    paths = (path for path in files_in(folder) if path != folder / MANIFEST)
    return {path.relative_to(folder).as_posix(): sha256_of(path) for path in paths}
