#!/usr/bin/env python
from campaign.site.cli import main

if __name__ == "__main__":
    main()
