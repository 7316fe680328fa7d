"""The layout: where each room of a flow lies, and the way that each link takes."""
