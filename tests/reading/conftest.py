import io
import zipfile

import pytest

import gistline


@pytest.fixture
def save(tmp_path):
    """Writes text or bytes under a name, and returns the path."""

    def save(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def load(save):
    """Saves a file and reads it."""
    return lambda name, content, **options: gistline.read(save(name, content), **options)


@pytest.fixture
def zipped():
    def zipped(parts):
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in parts.items():
                archive.writestr(name, content)
        return buffer.getvalue()

    return zipped


@pytest.fixture
def marked():
    """A document's paragraphs, each with the kind of block that it is."""

    def marked(document):
        kinds = {document.text[block.start : block.end]: block.kind for block in document.blocks}
        return [(kinds.get(paragraph), paragraph) for paragraph in document.text.split("\n\n")]

    return marked


@pytest.fixture
def pdf():
    """Draws pages, each a list of (x, y from the top, text) and optionally a size and a font."""

    def pdf(*pages, **options):
        from reportlab.pdfgen.canvas import Canvas

        buffer = io.BytesIO()
        canvas = Canvas(buffer, pagesize=(600, 800), **options)
        for page in pages:
            for x, y, text, *style in page:
                size, font = (*style, *(10, "Helvetica")[len(style) :])
                canvas.setFont(font, size)
                canvas.drawString(x, 800 - y, text)
            canvas.showPage()
        canvas.save()
        return buffer.getvalue()

    return pdf
