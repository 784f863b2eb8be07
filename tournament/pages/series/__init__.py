"""Shows a series: its rankings, players and clubs, and its organizer's pages."""
