"""What every flow is built from: the presenter, the description, offers and dialogs."""
