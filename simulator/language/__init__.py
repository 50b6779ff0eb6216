"""Rules as text: `reading` parses them, `translation` turns them into instructions, and `machine` runs those."""
