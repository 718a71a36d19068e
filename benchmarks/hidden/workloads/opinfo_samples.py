"""Runs a share of the samples in PyTorch's OpInfo table, and appends a count to a file.

Some samples raise on any machine. They are listed, so that two runs can be compared.
"""

import argparse
import json
import warnings
from pathlib import Path

import torch
from torch.testing._internal.common_methods_invocations import op_db


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path)
    parser.add_argument("share", type=int, help="from 0")
    parser.add_argument("shares", type=int)
    parser.add_argument("--device", default="cuda")
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    operators = [op for op in op_db if torch.float32 in op.supported_dtypes(options.device)]
    operators = operators[options.share :: options.shares]
    samples, raised = 0, []
    for op in operators:
        print(op.full_name, flush=True)  # the log's last name is where a fault happened
        torch.manual_seed(0)
        try:
            for sample in op.sample_inputs(options.device, torch.float32):
                op(sample.input, *sample.args, **sample.kwargs)
                samples += 1
        except Exception as error:
            raised.append(f"{op.full_name}: {type(error).__name__}")
        if options.device == "cuda":
            torch.cuda.synchronize()  # raises a sticky error again
    with options.results.open("a") as results:
        counts = {"operators": len(operators), "samples": samples, "raised": raised}
        print(json.dumps(counts), file=results)


if __name__ == "__main__":
    main()
