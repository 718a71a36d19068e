"""--gpurepro-protect: the session's side. `_execution/suite/` has the child and its supervision."""
