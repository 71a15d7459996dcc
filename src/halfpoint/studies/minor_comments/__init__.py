"""The review's minor comments, where numbers can settle them."""
