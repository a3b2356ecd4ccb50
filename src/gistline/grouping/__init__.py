"""The grouping stage: which units belong to which issue. `finding.py` lists the ways of finding them."""
