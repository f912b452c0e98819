"""Field battles by Simon MacDowall's Legio VI Julia Augusta, clauses F1 to F27."""
