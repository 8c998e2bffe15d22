"""What has been solved, by each player and by the crowd."""
