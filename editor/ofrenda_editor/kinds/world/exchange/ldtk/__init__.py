"""Reading LDtk's projects."""
