"""The checks behind each verdict on the paper."""
