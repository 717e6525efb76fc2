# There are no inputs, but registers and memory hold other garbage in each case.
cases:
  - id: part03-with-other-garbage

  # The hand-out's examples.
  - id: part03-example1
    expect:
      v0:
        0d 1d 2d 3d 4d 5d 6d 7d 8d 9d 0d 1d 2d 3d 4d 5d 6d 7d 8d 9d 0d 1d 2d 3d 4d 5d 6d 7d 8d 9d
        0d 1d 2d 3d 4d 5d 6d 7d 8d 9d 0d 1d 2d 3d 4d 5d 6d 7d 8d 9d 0d 1d 2d 3d 4d 5d 6d 7d 8d 9d
        0d 1d 2d 3d 4d 5d 6d 7d 8d 9d 0d 1d 2d 3d 4d 5d 6d 7d 8d 9d
