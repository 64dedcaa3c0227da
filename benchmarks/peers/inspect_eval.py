"""Inspect, from its start to its score, on `llama-server` with parallel slots."""

import os
import tempfile

import inspect_ai
from inspect_ai.dataset import Sample
from inspect_ai.scorer import includes

from benchmarks.peers.server import serving
from benchmarks.peers.task import read_task, report

task = read_task()
os.environ["LOCAL_API_KEY"] = "none"
samples = [Sample(input=prompt, target=task.more["phrases"]) for prompt in task.prompts]
with serving(task) as address, tempfile.TemporaryDirectory() as logs:
    (log,) = inspect_ai.eval(
        inspect_ai.Task(dataset=samples, scorer=includes()),
        model="openai-api/local/model",
        model_base_url=f"{address}/v1",
        max_connections=2 * task.more["slots"],
        temperature=task.temperature,
        max_tokens=task.max_tokens,
        display="none",
        log_dir=logs,
        log_realtime=False,
    )
    if log.status != "success":
        raise SystemExit(str(log.error))
    report(sum(usage.output_tokens for usage in log.stats.model_usage.values()))
