"""What the workbench knows and does, apart from any screen. Every tab of the browser shares it."""
