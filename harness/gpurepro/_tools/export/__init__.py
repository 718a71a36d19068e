"""One cell as a script that needs no gpurepro."""
