"""Every page of the site, in a folder for each thing that a person does."""
