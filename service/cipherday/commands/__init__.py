"""The operator's commands. Like the API, they are a thin layer over the use cases."""
