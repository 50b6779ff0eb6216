"""The one interpreter that plays every game written as text. It is a game like any other to the engine."""
