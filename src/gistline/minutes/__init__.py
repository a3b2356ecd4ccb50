"""Minutes: the matters that meetings discussed, with what was decided and what is to be done."""
