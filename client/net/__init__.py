"""Finding servers, and staying connected to one."""
