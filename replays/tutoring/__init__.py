"""The machine's moves, hints and reviews. All of it is pure, so that a worker process can do it."""
