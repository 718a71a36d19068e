"""The fork server, and the supervisors that start a trial's processes and watch them."""
