"""What whoever runs the site has chosen on its Site page, and the log of what they have done."""
