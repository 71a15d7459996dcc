"""The article's cases, and the questions that it leaves open."""
