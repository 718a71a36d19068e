"""The errors that gpurepro reports about its own input and surroundings."""


class Problem(Exception):
    """Shown to the user as its message alone."""

    exit_status = 3


class BadInput(Problem):
    """A mistake in an option, a case or a folder that the user named."""

    exit_status = 2


class MachineProblem(Problem):
    """The machine cannot do what was asked. The message includes the remedy."""


class SetupLost(Problem):
    """A test's set-up cannot reach its body, so the trial says nothing about the case."""
