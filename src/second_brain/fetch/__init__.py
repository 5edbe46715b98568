"""The network clients, which fill the inbox: feeds, and LinkedIn's API."""
