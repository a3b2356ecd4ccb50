"""PowerPoint, which is read as the other office formats are."""

from gistline.reading.formats.office import read

__all__ = ["read"]
