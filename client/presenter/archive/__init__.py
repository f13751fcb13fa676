"""These pages look back: the history, the ladder, a person's page and replays."""
