from hypothesis import given, settings
from hypothesis import strategies as st

from gpurepro._instruments.native import Plan, write_plan
from gpurepro._instruments.shake import plans
from gpurepro._model import holds


@st.composite
def programs(draw):
    runs, ranks = draw(st.integers(1, 2)), draw(st.sampled_from([[None], [0], [0, 1, 2]]))
    numbers = draw(st.sampled_from([range(1), range(3), [0, 2, 5], range(70)]))
    sizes = st.sampled_from([1, 2, 30, 1000, 10**7])
    streams = [
        plans.Used(rank, run, number, draw(sizes))
        for rank in ranks
        for run in range(runs)
        for number in numbers
    ]
    return plans.Program(tuple(streams), runs, tries_eager=runs == 1)


def covered(hold, stream):
    """How many operations of this stream the hold may delay."""
    applies = (hold.stream, hold.in_pass) == (stream.number, stream.run)
    operations = range(stream.operations)[hold.operations.start : hold.operations.stop]
    count = len(operations[:1] if hold.only_once else operations)
    return count if applies and hold.rank in (None, stream.rank) else 0


@settings(max_examples=25)
@given(programs(), st.integers(0, 2**63))
def test_a_round_holds_every_stream_within_the_budget(tmp_path_factory, program, seed):
    choices = [plans.choose(program, n, seed + n) for n in range(plans.round_size(program))]
    held = {(hold.in_pass, hold.stream) for choice in choices for hold in choice.holds}
    assert held == {(stream.run, stream.number) for stream in program.streams}
    for choice in choices[:3] + choices[-4:]:
        write_plan(Plan(choice.holds), tmp_path_factory.getbasetemp() / "plan")
        streams = [s for s in program.streams if s.number in {h.stream for h in choice.holds}]
        for rank in {stream.rank for stream in streams}:
            own = [stream for stream in streams if stream.rank == rank]
            total = sum(hold.seconds * covered(hold, s) for hold in choice.holds for s in own)
            assert total <= plans.DELAY_BUDGET


def test_the_seed_decides_the_later_plans_only():
    program = plans.Program(tuple(plans.Used(0, 1, n, 5) for n in range(3)), runs=2)

    def made(seed):
        return [plans.choose(program, index, seed + index) for index in range(12)]

    assert made(1) == made(1) and made(1)[:3] == made(2)[:3] and made(1)[3:] != made(2)[3:]
    assert [{hold.stream for hold in each.holds} for each in made(1)[:3]] == [{0}, {1}, {2}]


numbers = st.integers(0, 2000)
delays = st.builds(holds.Held, numbers, numbers, st.integers(0, 1), st.none() | numbers, numbers)


@given(st.lists(delays, min_size=1, max_size=5), st.booleans())
def test_the_text_of_a_replay_reads_back(held, eager):
    assert holds.read(holds.spell(held, eager)) == (held, eager)
