"""What the cards seen so far prove, and the verdicts on claims."""
