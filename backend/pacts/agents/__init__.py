"""The nodes of the graph. Each is thin: the work is done in the layers below."""
