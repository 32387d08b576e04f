"""What every part needs: settings, paths, safe writes, progress and optional libraries."""
