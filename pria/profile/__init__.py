"""The article–topic–entity graph: growth, core interests and decay."""
