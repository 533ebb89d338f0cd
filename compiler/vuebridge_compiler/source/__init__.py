"""Text, positions, diagnostics and source maps."""
