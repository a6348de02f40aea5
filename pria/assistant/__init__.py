"""What PrIA does for the user. The CLI, the API and the phone all call these functions."""
