"""Files written whole, and the one style of numbers, tables and figures."""
