"""A game told in a few paragraphs. Each rule set recounts its course, and the rest is shared."""
