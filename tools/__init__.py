"""Programs that contributors run by hand, as `python -m tools.NAME`. `docs/development.md` lists them."""
