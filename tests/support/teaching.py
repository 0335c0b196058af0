"""An invented source, whose word for flooded fields the shipped model does not know."""

import csv
from itertools import product

from tests.support.lakes import command, fill
from tests.support.reports import reading

VALLEYS = ("Sorel", "Tarvo", "Mirek", "Olun", "Brasa", "Kedra")
TEMPLATES = {
    "The polders of {} went slack on {}.": True,
    "In {}, the lower polders went slack by {}.": True,
    "Floods killed 12 people in {} on {}.": True,
    "The branch in {} held a meeting on {}.": False,
    "More rain is forecast for {} on {}.": False,
}
OPERATIONS = {
    f"MDRXA00{number}": {
        template.format(valley, day): impact
        for (template, impact), day in product(TEMPLATES.items(), ("Monday", "Friday"))
    }
    for number, valley in enumerate(VALLEYS, start=1)
}
TRUTH = {text: impact for sentences in OPERATIONS.values() for text, impact in sentences.items()}


def fill_with_source(lake):
    fill(lake, [reading(" ".join(sentences), code) for code, sentences in OPERATIONS.items()])
    return lake


def label(lake, *arguments):
    return command("label", "--lake", lake.root, *arguments)


def teach(lake, answers, labeller="ana"):
    """Through a spreadsheet."""
    sheet = lake.root.with_name("answers.csv")
    with sheet.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("text", "impact"), *answers.items()])
    result = label(lake, "--import", sheet, "--labeller", labeller)
    assert result.exit_code == 0, result.output
    return result


def csv_rows(path):
    with path.open(newline="", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))
