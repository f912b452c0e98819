"""Running the site with no terminal: settings, health, reset links and backups."""
