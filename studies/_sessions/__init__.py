"""A study on one computer: its protocol file, its database and its sessions."""
