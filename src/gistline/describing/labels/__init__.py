"""Labels for issues: candidate phrases, their features, and the choice among them."""
