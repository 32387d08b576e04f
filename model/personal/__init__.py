"""What is learned from one user, and kept on their machine alone."""
