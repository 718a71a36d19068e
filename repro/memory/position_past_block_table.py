"""A token's position that lies beyond its row of the block table.

Kind: access out of bounds.

Symptom: the token gets a slot from the next request's row, or from whatever follows the table.

Mechanism: the kernel divides the position by the block size and loads that column unchecked. Here
the last request has drafted tokens past the longest sequence, and their slots are thrown away.

Fix: mask the load by the table's width.
"""

import sys

import torch
import triton
import triton.language as tl

REQUESTS, WIDTH, PAGE, DRAFTED = 2, 32, 4, 4


@triton.jit
def find_slots(
    table: tl.tensor,
    starts: tl.tensor,
    slots: tl.tensor,
    WIDTH: tl.constexpr,
    PAGE: tl.constexpr,
    DRAFTED: tl.constexpr,
    FIXED: tl.constexpr,
) -> None:
    request, tokens = tl.program_id(0), tl.arange(0, DRAFTED)
    positions = tl.load(starts + request) + tokens
    columns = positions // PAGE
    if FIXED:
        blocks = tl.load(table + request * WIDTH + columns, mask=columns < WIDTH, other=-1)
    else:
        blocks = tl.load(table + request * WIDTH + columns)
    tl.store(slots + request * DRAFTED + tokens, blocks * PAGE + positions % PAGE)


def run(fixed: bool) -> None:
    longest = WIDTH * PAGE
    table = torch.arange(REQUESTS * WIDTH, dtype=torch.int32, device="cuda")
    starts = torch.tensor([10, longest - 2], dtype=torch.int32, device="cuda")
    slots = torch.zeros(REQUESTS * DRAFTED, dtype=torch.int32, device="cuda")
    find_slots[(REQUESTS,)](table, starts, slots, WIDTH, PAGE, DRAFTED, FIXED=fixed)
    assert slots.tolist()[:-2] == [10, 11, 12, 13, 2 * longest - 2, 2 * longest - 1]


if __name__ == "__main__":
    run(fixed="--fixed" in sys.argv)
