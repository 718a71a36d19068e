"""A failed assert shows its values, and is otherwise the statement that was written."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gpurepro._execution.worker.asserts import compiled, values_in


def function(folder, *lines, rewritten=True):
    path = folder / f"m{len(list(folder.iterdir()))}.py"
    path.write_text("\n    ".join(["def test_it(a=[1, 2, 6], b=[1, 2, 7]):", *lines]))
    names = {}
    exec(compiled(str(path), "test_it" if rewritten else "another"), names)
    return names["test_it"]


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("assert a == b", "assert [1, 2, 6] == [1, 2, 7]\n +  at index 2: 6 != 7"),
        ("assert sum(a) == 10, 'why'", "assert 9 == 10\n +  where 9 = sum(a)"),
        ("assert not 0 < a[0] < 2", "assert not 0 < 1 < 2\n +  where 1 = a[0]"),
        ("assert a[0] == 2 and 1 / 0 == 1", "assert 1 == 2 and 1 / 0 == 1\n +  where 1 = a[0]"),
        ("assert isinstance(a, dict)", "assert isinstance([1, 2, 6], dict)"),
        ("assert all(a > 1 for a in b)", ""),
        ("assert False", ""),
        ("raise AssertionError(a)", ""),
    ],
)
def test_what_is_shown(tmp_path, line, shown):
    with pytest.raises(AssertionError) as raised:
        function(tmp_path, line)()
    assert values_in(raised.value) == shown


@pytest.mark.parametrize("body", ["1 / 0", "__import__('time').sleep(30)"])
def test_a_value_that_cannot_be_printed_costs_only_itself(tmp_path, body):
    lines = [f"a = type('Odd', (), {{'__repr__': lambda self: {body}}})()", "assert a == 1"]
    with pytest.raises(AssertionError) as raised:
        function(tmp_path, *lines)()
    assert values_in(raised.value).startswith("assert <Odd instance") == (body == "1 / 0")


def test_an_operand_is_freed_once_its_assert_has_passed(tmp_path):
    lines = [
        "freed = []",
        "Array = type('Array', (), {'__del__': lambda self: freed.append(1)})",
        "assert Array() != 1",
        "return list(freed), sorted(locals())",
    ]
    assert function(tmp_path, *lines)() == ([1], ["Array", "a", "b", "freed"])


OPERANDS = st.sampled_from(["0", "1", "a.pop()", "len(a)", "b.pop() - 6", "(n := len(b))"])
TESTS = st.recursive(
    st.builds("{} {} {}".format, OPERANDS, st.sampled_from(["==", "<", "<= 2 <"]), OPERANDS),
    lambda inner: (
        st.builds("({}) {} ({})".format, inner, st.sampled_from(["and", "or"]), inner)
        | st.builds("not ({})".format, inner)
    ),
    max_leaves=4,
)


@given(TESTS)
def test_a_rewritten_assert_does_what_the_plain_one_does(tmp_path_factory, test):
    def result(rewritten):
        a, b = [1, 2, 6], [1, 2, 7]
        try:
            function(folder, f"assert {test}, a.append(3)", rewritten=rewritten)(a, b)
        except (AssertionError, IndexError) as error:
            return repr(error), a, b
        return None, a, b

    folder = tmp_path_factory.mktemp("asserts")
    assert result(True) == result(False)
