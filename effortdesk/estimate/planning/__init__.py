"""From an estimate to a decision: budget, price, judgement, schedule, what if, and many projects at once."""
