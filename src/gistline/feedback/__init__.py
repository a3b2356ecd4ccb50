"""Feedback in two steps: `discovery` makes a codebook from a sample, and `coding` judges each row against it alone."""
