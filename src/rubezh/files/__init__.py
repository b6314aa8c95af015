"""All reading: users' YAML and JSON, and the data that ships."""
