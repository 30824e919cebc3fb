"""What the command line needs to know of workers. It is cheap to import."""

MAX_WORKERS = 61  # the most that a process pool can have on Windows
