"""Map files. `assembly.read_map` is the way in; `columns` and `features` read each kind."""
