"""The umpire's desk: Django's admin site, with every change made through the services."""
