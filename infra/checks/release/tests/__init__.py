"""Each comparison passes an addition and reports a break, made in a copy of a recording."""
