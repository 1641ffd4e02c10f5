"""The panels round the viewport."""
