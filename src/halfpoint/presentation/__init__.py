"""Figures, tables and pages from finished results. Nothing here computes a statistic."""
