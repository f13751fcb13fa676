"""The only authority. All but `process` and `net` runs with no socket, on the clock it is given."""
