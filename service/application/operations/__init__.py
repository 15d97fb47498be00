"""What operators watch and repair."""
