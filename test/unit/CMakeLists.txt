# The Criterion tests.
