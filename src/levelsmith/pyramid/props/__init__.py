"""The props of the tomb, sculpted in microvoxels. Each is made when it is first asked for."""
