"""The local app and the JSON API."""
