"""The running fight of a campaign: who comes into it, its turns, and how it stands."""
