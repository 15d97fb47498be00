"""The coach, pure: it judges number order, never tactics, and only from what a seat could see."""
