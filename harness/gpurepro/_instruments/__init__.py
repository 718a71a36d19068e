"""Ways to provoke or watch a trial, whatever it runs."""
