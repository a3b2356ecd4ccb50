import pytest

import gistline

MANUAL = """# Kiln controller

The controller fires pottery to a schedule.

## Installing

The package needs Python 3.11. Install it from the clone:

```sh
pip install .
kiln doctor
```

## Firing

A firing follows a schedule of ramps and holds. To start a firing, name the schedule:

```sh
kiln fire --schedule bisque.toml
```

Before you open the lid, check these:

- The display shows less than 90 degrees.
- The fan has stopped.

## Configuring

Write the sensor's settings like this:

```toml
[sensor]
    type = "K"
    limits = [
        0,
        1300,
    ]
```

## Glazes

| Glaze | Cone | Colour |
| --- | --- | --- |
| Celadon | 10 | Pale green |
| Tenmoku | 9 | Dark brown. It pools in grooves. |
| Shino | 8 | Orange |
"""

ACCOUNTS = """# Annual accounts

The bakery opened a second shop, and its revenue depends on the weather.

## Income

(In thousands)

| | 2031 | 2030 |
| --- | --- | --- |
| Cost of revenue | 410 | 380 |
| Revenue | 912 | 804 |
| Operating expenses | | |
| Rent | 96 | 90 |
| Wages | 240 | 221 |
| Total operating expenses | 336 | 311 |
| Profit | 166 | 113 |
"""


def _read(folder, name, text):
    (folder / name).write_text(text, "utf-8")
    return gistline.read(folder / name)


@pytest.fixture
def manual(tmp_path):
    return _read(tmp_path, "manual.md", MANUAL)


@pytest.fixture
def accounts(tmp_path):
    return _read(tmp_path, "accounts.md", ACCOUNTS)


@pytest.fixture
def village():
    return [
        gistline.Document(text, name)
        for name, text in {
            "ferry": "The ferry sails from the north pier. It carries forty cars. Tickets are sold on board.\n\n"
            "The ferry was cancelled on Monday because the wind was too strong. Luggage is stowed below deck.",
            "library": "The library opened in 1962. Its reading room has a glass roof.\n\n"
            "Marta Oyelaran designed the library. Children borrow most of the books.",
            "orchard": "The orchard grows apples and pears. Bees pollinate the trees in spring.\n\n"
            "The harvest takes three weeks. The CO₂ store keeps the fruit fresh.",
        }.items()
    ]
