"""Objection 3: the parameters were chosen on the window that Figure 5 offers as validation."""
