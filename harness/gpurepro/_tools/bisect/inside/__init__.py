"""Files that are copied into a step's environment, which need not have gpurepro."""
