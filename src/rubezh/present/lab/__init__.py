"""The lab's findings in words, tables and charts."""
