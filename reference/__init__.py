"""The algorithms of the unit, with the case generators and laws that test them."""
