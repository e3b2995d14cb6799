"""Playing the game: the one path that every command takes, and the one undo."""
