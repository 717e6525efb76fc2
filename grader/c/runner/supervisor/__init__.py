"""Runs one command at a time in a fresh folder, and leaves nothing of it behind.

It needs only the standard library, and imports itself relatively, since it also runs inside the container.
Each message, on standard input and output, is a length and then JSON. worker.py is the other end. Its
argument is one of:

  container   It is process 1 and the same user. The command can neither signal it nor open its streams.
  other-user  It is root, and the command gets a user id that nothing else has.
  same-user   Nothing but the limits stands between the command and the machine.
"""
