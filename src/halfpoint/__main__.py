"""`python -m halfpoint`, for an environment whose commands are not on the path."""

from halfpoint.cli.main import main

raise SystemExit(main())
