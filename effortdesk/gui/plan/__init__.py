"""From the estimate to a budget, a price and a schedule."""
