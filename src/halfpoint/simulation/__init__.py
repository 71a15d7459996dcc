"""Leagues and schedules with known truth."""
