"""The `rubezh` command."""
