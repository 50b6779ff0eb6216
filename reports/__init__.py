"""Internal. Stage 5, tell: results in words and pictures. Nothing here works out a figure."""
