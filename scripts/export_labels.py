"""Write the project's labels as the experiments take them: python -m scripts.export_labels OUT.jsonl [DATA_FOLDER]

It leaves out the set-aside split, and the sentences that were chosen by uncertainty: a pool that is rich in hard
sentences would bend a learning curve.
"""

import re
import sys
from pathlib import Path

from tasks.documents import find_appeal_code
from tasks.learn.labelled import default_data_folder, label_rows, source_records, source_texts
from tasks.learn.teach.label_files import Record, json_lines

OPERATION_FIELDS = ("appeal_code", "glide", "go_event_id", "id")


def labelled_sentences(data_folder: Path) -> list[Record]:
    texts, records = source_texts(data_folder), source_records(data_folder)
    return [
        {
            "text": " ".join(texts[row["source"]][row["start"] : row["end"]].split()),
            "impact": row["impact"],
            **_operation(records.get(row["source"], {"id": row["source"]})),
        }
        for row in label_rows("sentences")
        if row["split"] in ("train", "tune") and not row.get("by_uncertainty")
    ]


def _operation(record: Record) -> Record:
    name = next(str(record[field]) for field in OPERATION_FIELDS if record.get(field))
    day = re.match(r"\d{4}-\d\d-\d\d", str(record.get("event_date") or record.get("date")))
    year = re.search(r"-(\d{4})-", record.get("glide") or "")
    return {
        "operation": find_appeal_code(name) or name.removeprefix("go-event:"),
        "date": day[0] if day else year and f"{year[1]}-01-01",
    }


if __name__ == "__main__":
    out = Path(sys.argv[1]) if sys.argv[1:] else sys.exit(__doc__)
    folder = Path(sys.argv[2]) if sys.argv[2:] else default_data_folder()
    folder = folder or sys.exit("../shared/data is absent; name the folder of texts that the labels point into")
    out.write_bytes(json_lines(labelled_sentences(folder)))
