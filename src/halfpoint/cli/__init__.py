"""The command line. Each module adds one command and imports the library only to run it."""
