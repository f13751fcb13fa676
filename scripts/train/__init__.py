"""The trainer that makes the weights of `hard`: see docs/bots.md."""
