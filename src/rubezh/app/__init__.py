"""What a user can ask for. The Python API, the commands and the web app all call this."""
