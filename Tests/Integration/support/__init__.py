"""What the integration tests use to start, drive and stand in for servers."""
