"""``python -m samefit``: the same as the ``samefit`` command."""

from samefit.cli import main

raise SystemExit(main())
