"""`llama-server` with parallel slots, from its start to its last answer."""

import json
import socket
import subprocess
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

from benchmarks.peers.task import Task, read_task, report

_open = build_opener(ProxyHandler({})).open


@contextmanager
def serving(task: Task) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [
        *(task.more["server"], "--model", task.gguf, "--host", "127.0.0.1", "--port", port),
        *("--threads", task.threads, "--parallel", task.more["slots"], *task.more["flags"]),
        # Only the temperature, which is the protocol and also the server's cheapest sampling.
        *("--samplers", "temperature", "--log-disable"),
    ]
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL) as server:
        try:
            while server.poll() is None:
                with suppress(OSError), _open(f"http://127.0.0.1:{port}/health"):
                    break
                time.sleep(0.02)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.kill()


def main() -> None:
    task = read_task()

    def post(path: str, body: object) -> Any:
        with _open(Request(f"{address}/{path}", json.dumps(body).encode())) as reply:
            return json.load(reply)

    def ask(prompt: str, seed: int) -> Any:
        """The native endpoint, which spares the server parsing each answer as a chat message."""
        rendered = post("apply-template", {"messages": [{"role": "user", "content": prompt}]})
        sampling = {"n_predict": task.max_tokens, "temperature": task.temperature, "seed": seed}
        return post("completion", rendered | sampling)

    with serving(task) as address, ThreadPoolExecutor(2 * task.more["slots"]) as pool:
        replies = list(pool.map(ask, task.prompts, task.seeds))
    report(sum(each["tokens_predicted"] for each in replies))


if __name__ == "__main__":
    main()
