"""A plain loop over `Llama.create_chat_completion`, which reuses the last prompt's prefix."""

from typing import Any

from llama_cpp import Llama

from benchmarks.peers.task import read_task, report

task = read_task()
llama = Llama(
    task.gguf,
    n_threads=task.threads,
    n_threads_batch=task.threads,
    n_ctx=2048,
    flash_attn=task.more["flash_attention"],
    verbose=False,
)
tokens = 0
for prompt, seed in zip(task.prompts, task.seeds, strict=True):
    reply: Any = llama.create_chat_completion(
        [{"role": "user", "content": prompt}],
        max_tokens=task.max_tokens,
        temperature=task.temperature,
        top_p=1,
        top_k=0,  # this and min_p are on by default, and are not part of the protocol
        min_p=0,
        seed=seed,
    )
    choice = reply["choices"][0]
    tokens += reply["usage"]["completion_tokens"] + (choice["finish_reason"] == "stop")
report(tokens)
