"""Vue single-file components in, JavaScript modules out. Reads files only through a given reader."""
