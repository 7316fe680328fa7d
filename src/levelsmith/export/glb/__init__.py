"""The parts of the `.glb` writer."""
