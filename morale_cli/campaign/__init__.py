"""What a campaign keeps, the pure steps that change it, and the file that it is stored in."""
