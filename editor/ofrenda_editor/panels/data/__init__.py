"""The Data panel: every data table of the project."""
