"""The outcome probabilities, quadrature and rating scale."""
