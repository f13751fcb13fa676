"""What every front shows and offers."""
