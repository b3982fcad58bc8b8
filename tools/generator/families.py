"""The families into which the headers fall. A header names its own in the field `Family:`."""

# Each one's heading, in the order of the manual's index.
FAMILIES = {
    "special": "Elementary and special functions",
    "distributions": "Distributions",
    "random": "Random draws",
    "losses": "Losses",
    "simplex": "Softmax, sparsemax and entmax",
    "reductions": "Sums and matrix products",
}
