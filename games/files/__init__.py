"""Reading the files that people upload, and writing those that they download."""
