"""The corpus panels, and the other places where the editor meets its corpus."""
