"""What each rule of the pipeline does: read files, call the library, write files."""
