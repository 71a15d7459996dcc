"""One question a folder, named as its target and its rule file. Each may build on `paper`."""
