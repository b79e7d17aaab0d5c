"""Published puzzles from the `shared` folder beside the checkout, where there is one."""

import json
from functools import cache
from pathlib import Path

import pytest

CORPUS = Path(__file__).resolve().parents[2] / "shared" / "corpus"


@cache
def read_corpus(name):
    if not CORPUS.is_dir():
        pytest.skip("the corpus folder ../shared/corpus is absent")
    lines = (CORPUS / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]
