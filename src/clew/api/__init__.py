"""The public functions: each turns what the user passed into a maze, then asks its question."""
