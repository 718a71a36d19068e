"""Times a transformer's training step, and appends the mean in seconds to a file."""

import argparse
import json
import math
import time
from pathlib import Path

import torch

LAYERS, WIDTH, HEADS, BATCH, LENGTH, VOCABULARY = 6, 512, 8, 16, 256, 4096
WARM_UP = 3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path)
    parser.add_argument("--steps", type=int, default=20)
    parser.add_argument("--device", default="cuda")
    options = parser.parse_args()
    torch.manual_seed(0)
    layer = torch.nn.TransformerEncoderLayer(WIDTH, HEADS, 4 * WIDTH, batch_first=True)
    model = torch.nn.Sequential(
        torch.nn.Embedding(VOCABULARY, WIDTH),
        torch.nn.TransformerEncoder(layer, LAYERS),
        torch.nn.Linear(WIDTH, VOCABULARY),
    ).to(options.device)
    optimiser = torch.optim.AdamW(model.parameters(), lr=1e-4)
    tokens = torch.randint(VOCABULARY, (BATCH, LENGTH), device=options.device)

    def step() -> float:
        started = time.perf_counter()
        optimiser.zero_grad()
        loss = torch.nn.functional.cross_entropy(model(tokens).flatten(0, 1), tokens.flatten())
        loss.backward()
        optimiser.step()
        assert math.isfinite(loss.item())  # which also waits for the step
        return time.perf_counter() - started

    seconds = [step() for _ in range(WARM_UP + options.steps)][WARM_UP:]
    with options.results.open("a") as results:
        print(json.dumps(sum(seconds) / len(seconds)), file=results)


if __name__ == "__main__":
    main()
