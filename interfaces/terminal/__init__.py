"""What people see in a terminal. Everything reads without colour too."""
