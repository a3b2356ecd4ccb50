"""What every kind of briefing shares: groups of units, the plain ways of finding them, and the edits to them."""
