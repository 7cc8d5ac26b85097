"""Pictures of mazes and their answers, one file a medium."""
