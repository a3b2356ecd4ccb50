"""The PDFium functions that are called for every word or object, without ctypes' conversion of their arguments.

That conversion takes two thirds of a call. Without it, each argument must be an `int`, a ctypes number or a pointer,
and a structure must be passed by `ctypes.byref`.
"""

import ctypes
from typing import Any

from pypdfium2 import raw


def _unconverted(function: Any) -> Any:
    copy = ctypes.cast(function, type(function))
    copy.restype = function.restype
    return copy


char_box = _unconverted(raw.FPDFText_GetLooseCharBox)
char_font = _unconverted(raw.FPDFText_GetFontInfo)
char_matrix = _unconverted(raw.FPDFText_GetMatrix)
char_object = _unconverted(raw.FPDFText_GetTextObject)
char_origin = _unconverted(raw.FPDFText_GetCharOrigin)
char_size = _unconverted(raw.FPDFText_GetFontSize)
object_bounds = _unconverted(raw.FPDFPageObj_GetBounds)
object_colour = _unconverted(raw.FPDFPageObj_GetFillColor)
object_render_mode = _unconverted(raw.FPDFTextObj_GetTextRenderMode)
object_type = _unconverted(raw.FPDFPageObj_GetType)
page_object = _unconverted(raw.FPDFPage_GetObject)
