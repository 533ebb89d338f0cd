"""The built-in directives that become props."""
