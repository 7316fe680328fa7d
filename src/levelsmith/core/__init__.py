"""What both generators stand on: randomness, kernels, settings, files and batches."""
