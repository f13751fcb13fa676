"""What crosses the wire: messages, their bytes, their limits and the clock."""
