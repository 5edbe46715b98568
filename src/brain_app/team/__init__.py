"""The operations of team memory, from which its commands, tools and routes are derived."""
