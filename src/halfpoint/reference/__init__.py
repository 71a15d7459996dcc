"""Posteriors by MCMC and by quadrature, against which any study can hold an update."""
