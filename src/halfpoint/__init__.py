"""Ratings for games with draws, and an audit of the paper behind them."""
