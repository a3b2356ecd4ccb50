import io
from dataclasses import replace

import openpyxl
import pytest

from gistline import ask, rendering
from gistline.asking import CAVEAT


@pytest.mark.parametrize("format", ["text", "markdown", "json", "html", "csv", "xlsx", "notebook"])
def test_every_output_gives_the_caveat_of_a_doubtful_answer_and_of_no_other(village, format):
    def shown(answer):
        if format == "notebook":
            return answer._repr_html_()
        rendered = rendering.render(answer, format)
        if format == "xlsx":
            return str([list(sheet.values) for sheet in openpyxl.load_workbook(io.BytesIO(rendered))])
        return " ".join(rendered.split())

    answer = ask(village, "Who designed the library?")
    assert answer.confidence > 0.5 and CAVEAT not in shown(answer)
    assert CAVEAT in shown(replace(answer, confidence=0.1, caveat=CAVEAT))
