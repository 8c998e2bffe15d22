"""Answers computed by programs that share no code with the project."""

import json
from pathlib import Path

CASES = Path(__file__).parent / "cases"
CENSUS = json.loads((CASES / "census.json").read_text())


def cases(name):
    return [json.loads(line) for line in (CASES / f"{name}.jsonl").read_text().splitlines()]
