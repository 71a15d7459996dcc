"""Rating systems, one a file, behind the interface in `base`."""
