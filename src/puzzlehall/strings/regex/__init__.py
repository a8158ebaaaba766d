"""From a pattern to a graph: syntax → tree → threads → lookarounds, by way of `compiling`."""
