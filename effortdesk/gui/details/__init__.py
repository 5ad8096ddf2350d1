"""What a method learnt, with a view for each method that has more to show."""
