"""The stock of Egyptian props, which the pyramid and any theme may use.

Each is sculpted in microvoxels when it is first asked for.
"""
