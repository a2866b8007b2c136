"""Compiling the kernels, and keeping the machine code."""
