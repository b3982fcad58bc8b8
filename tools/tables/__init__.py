"""Fits gammut's polynomials from the functions' definitions and prints them as C++."""

from mpmath import mp

# The normal equations square a condition number that reaches 1e25.
mp.dps = 90
