#!/usr/bin/env python
from gallery.cli import main

if __name__ == "__main__":
    main()
