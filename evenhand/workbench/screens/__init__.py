"""The workbench's screens, drawn with NiceGUI. A designer's text goes only where it is escaped."""
