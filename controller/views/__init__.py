"""What each audience may see, and what a seat's controls mean."""
