"""What runs inside the process of a game under test: playing it, checking it and exploring it.

It is here, and not behind a pipe, because a step of a plain game takes less time than a message.
Like the adapters, it runs in any Python from 3.10 on, and imports only the standard library.
"""
