import pytest

import gistline
from gistline.errors import ReadError

MANUAL = """\
:orphan:
:date: 2024-05-01

.. A comment that no reader sees.

###########
Pump manual
###########

.. contents:: On this page

.. toctree::
   :maxdepth: 2

   install

.. |name| replace:: Aqua 3

The **pump** moves ``water`` to the `street drain <https://example.org>`_, up to 5 m\\ :sup:`3` a day. [#]_

.. _reset:

Reset
=====

.. code-block:: console
   :emphasize-lines: 1

   $ pumpctl reset \\
       --force

Frost
-----

.. warning:: Drain the |name| before winter.

3. Close the valve.
4. Open the plug.

===== =====
Model Watts
===== =====
A3    400
A5    750
===== =====

.. [#] On level ground.
"""


@pytest.fixture
def read(tmp_path):
    def read(text, name="page.rst"):
        (tmp_path / name).write_text(text)
        (document,) = gistline.read(tmp_path / name)
        return document

    return read


@pytest.mark.parametrize("name", ["manual.rst", "manual.rst.txt"])
def test_a_manual_keeps_its_structure_and_loses_its_markup(read, name):
    document = read(MANUAL, name)
    assert (document.title, document.date) == ("Pump manual", "2024-05-01")
    assert document.text.split("\n\n") == [
        "The pump moves water to the street drain, up to 5 m³ a day.",
        "Reset",
        "$ pumpctl reset \\\n    --force",
        "Frost",
        "Drain the Aqua 3 before winter.",
        "3. Close the valve.",
        "4. Open the plug.",
        "Model | Watts\nA3 | 400\nA5 | 750",
        "On level ground.",
    ]
    assert [(block.kind, block.level) for block in document.blocks] == [
        ("heading", 2),
        ("code", 0),
        ("heading", 3),
        ("table", 0),
    ]


@pytest.mark.parametrize(
    ("source", "paragraphs"),
    [
        ("See :ref:`the valve <valve>` and :py:meth:`~pump.Pump.stop`.", ["See the valve and stop."]),
        (
            ".. py:function:: start(speed)\n   :noindex:\n\n   Starts the *pump*.\n\n   :param speed: In litres.",
            ["start(speed)", "Starts the pump.", "param speed: In litres."],
        ),
        (".. deprecated:: 2.1\n   Use :func:`stop`.", ["Deprecated since version 2.1. Use stop."]),
        (".. only:: html\n\n   .. tab:: Linux\n\n      Run it as root.", ["Linux", "Run it as root."]),
        (".. seealso:: The valve's\n   own manual.", ["See also: The valve's own manual."]),
        ("-f, --force  Skips the check.", ["-f, --force: Skips the check."]),
        ("Intro.\n\nA short underline\n=====\n\nText.", ["Intro.", "A short underline", "Text."]),
        ("Text.\n\n  Indented\n  ========\n\n  More.", ["Text.", "Indented", "More."]),
        ("A *stray mark, and <b>tags</b>.", ["A *stray mark, and <b>tags</b>."]),
        ("+---+\n| A broken table |\n+---+", ["+---+\n| A broken table |\n+---+"]),
        ("Type this::\n\n   .. note:: *as is*", ["Type this:", ".. note:: *as is*"]),
    ],
)
def test_sphinx_markup_and_mistakes_lose_no_words(read, capsys, source, paragraphs):
    assert read(source).text.split("\n\n") == paragraphs
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    "directive",
    [".. include:: {}", ".. literalinclude:: {}", ".. raw:: html\n   :file: {}", ".. csv-table::\n   :file: {}"],
)
def test_no_other_file_is_read(read, tmp_path, directive):
    (other := tmp_path / "other.txt").write_text("The party is a surprise.")
    assert read(f"Before.\n\n{directive.format(other)}\n\nAfter.").text == "Before.\n\nAfter."


def test_substitutions_do_not_multiply(read):
    chain = "".join(f".. |s{n}| replace:: |s{n + 1}| |s{n + 1}|\n" for n in range(40))
    assert read(f"{chain}\nSay |s0|.").text == "Say s1 s1."


@pytest.mark.parametrize(
    ("source", "said"),
    [("word " * 3000, "over 10,000 characters"), ("".join(f"{' ' * n}deep\n\n" for n in range(400)), "too deeply")],
    ids=["long", "deep"],
)
def test_input_past_the_limits_is_refused(read, source, said):
    with pytest.raises(ReadError, match=said):
        read(source)
