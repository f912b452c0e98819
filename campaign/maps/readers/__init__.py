"""Map files. `assembly.read_map` is the way in, and `opening` takes any kind of file."""
