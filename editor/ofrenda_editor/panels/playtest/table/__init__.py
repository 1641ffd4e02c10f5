"""The Table page: all of a project's levels, to sort, filter and edit together."""
