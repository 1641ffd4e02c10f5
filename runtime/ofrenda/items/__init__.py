"""The released home of `ofrenda.items.effects`."""
