"""The work that a peer is given. Peers import nothing of sorryq that they would not need."""

import json
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Task:
    gguf: str
    prompts: list[str]
    seeds: list[int]
    temperature: float
    max_tokens: int
    threads: int
    more: dict[str, Any] = field(default_factory=dict)  # what only this peer takes


def read_task() -> Task:
    return Task(**json.loads(Path(sys.argv[1]).read_text()))


def report(tokens: int) -> None:
    """`tokens` counts an answer's end token, as sorryq does."""
    print(tokens)
