"""One renderer for each kind of block, shared by `stats` and the panels. Each gives lines."""
