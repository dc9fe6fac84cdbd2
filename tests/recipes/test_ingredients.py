import json
from dataclasses import astuple
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from populator.errors import InputError
from populator.recipes import convert, parse_ingredient


@pytest.mark.parametrize(
    ("spellings", "value"),
    [
        ("1 1/2|1-1/2|1½|1 ½|1 1⁄2|1¹⁄₂|1 and 1/2|1 & 1/2|1.5|1,5|1,500|one and a half|1&frac12;|3/2", 1.5),
        ("21/2|2 1/2", 2.5),
        ("two hundred and fifty|two hundred fifty", 250),
        ("1,000,000|1 000 000|1\u202f000\u202f000", 1e6),
        ("a hundred", 100),
        ("½|1/2|1 / 2|.5|0,5|half a|a half|one-half|1/2 a", 0.5),
        ("three quarters of a|three-fourths|¾", 0.75),
        ("2 dozen|twenty-four|Twenty four", 24),
        ("half a dozen|six", 6),
    ],
)
def test_every_spelling_of_a_number(spellings, value):
    for spelling in spellings.split("|"):
        line = parse_ingredient(f"{spelling} cups flour")
        assert (line.quantity, line.quantity_max, line.unit, line.name) == (value, None, "cup", "flour")


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("5 liters of water", (5, None, "liter", "water", None, None)),
        ("5 or 6 cups of rice", (5, 6, "cup", "rice", None, None)),
        ("1-1 1/2 T. sugar", (1, 1.5, "tablespoon", "sugar", None, None)),
        ("500 g to 1 kg beef", (500, 1000, "gram", "beef", None, None)),
        ("1,250 g beef", (1250, None, "gram", "beef", None, None)),
        ("1.250 g beef", (1250, None, "gram", "beef", None, None)),
        ("1 lb 2 oz flour", (1.125, None, "pound", "flour", None, None)),
        ("1 cup plus 2 tbsp milk", (1.125, None, "cup", "milk", None, None)),
        ("200ml/7fl oz stock, heated", (200, None, "milliliter", "stock", "heated", "7fl oz")),
        ("A bit of salt", (None, None, None, "salt", None, "A bit")),
        ("Oil as needed", (None, None, None, "Oil", None, "as needed")),
        ("a pinch of salt", (1, None, "pinch", "salt", None, None)),
        ("2 (14.5 ounce) cans diced tomatoes", (2, None, "can", "diced tomatoes", None, "14.5 ounce")),
        ("3 garlic cloves, minced, or to taste", (3, None, "clove", "garlic", "minced", "or to taste")),
        ("4 whole cloves", (4, None, None, "whole cloves", None, None)),
        ("2 boneless, skinless thighs", (2, None, None, "boneless, skinless thighs", None, None)),
        ("1 t finely chopped dill (optional)", (1, None, "teaspoon", "dill", "finely chopped", "optional")),
        ("Juice of 1/2 lemon", (0.5, None, None, "lemon", "Juice", None)),
        ("• 2 cups 2% milk", (2, None, "cup", "2% milk", None, None)),
        ("1 cup half and half", (1, None, "cup", "half and half", None, None)),
        ("between 2 and 3 tea spoons salt", (2, 3, "teaspoon", "salt", None, "between")),
        ("3 or more cups water", (3, None, "cup", "water", None, "or more")),
        ("2 cups, approximately, of sugar", (2, None, "cup", "sugar", None, "approximately")),
        ("2# oil- or brine-cured olives", (2, None, "pound", "oil- or brine-cured olives", None, None)),
        ("4 16-by-22-inch sheets phyllo", (4, None, "sheet", "phyllo", None, "16-by-22-inch")),
        ("2 3 1/2-pound chickens", (2, None, None, "chickens", None, "3 1/2-pound")),
        ("leaves from a bunch of thyme", (1, None, "bunch", "thyme", "leaves from", None)),
        ("1 whole 3-pound pumpkin", (1, None, None, "pumpkin", None, "whole 3-pound")),
        ("Baked 9-inch pastry shell", (None, None, None, "Baked 9-inch pastry shell", None, None)),
        ("1 cup V-8 or self–raising flour", (1, None, "cup", "V-8 or self–raising flour", None, None)),
        ("Optional toppings: sour cream", (None, None, None, "sour cream", None, "Optional toppings")),
        ("Flour: 200g", (200, None, "gram", "Flour", None, None)),
    ],
)
def test_a_line(line, expected):
    read = parse_ingredient(line)
    assert astuple(read)[1:7] == expected


@pytest.mark.parametrize(
    ("line", "grams"),
    [
        ("2 x 400g tins beans", 800),
        ("2 cans (400 g) beans", 800),
        ("2 400-g cans beans", 800),
        ("2-400 g cans beans", 800),
        ("2 steaks (200 g each)", 400),
        ("2 onions (300 g)", 300),
        ("2 sticks (225 g) butter", 225),
        ("2 cups (250 g) flour", 250),
        ("2 cups flour", None),
    ],
)
def test_the_whole_weight(line, grams):
    assert parse_ingredient(line).amount_in("g") == grams


@pytest.mark.parametrize(
    "line",
    ["For the sauce:", "Preheat the oven to 350 degrees.", "2 cups", "???", "1/0 cup oil", "", "1 " * 600],
)
def test_a_line_outside_the_grammar_is_kept_and_flagged(line):
    read = parse_ingredient(line)
    assert (read.source, read.parsed, read.quantity, read.name) == (line, False, None, None)


def test_units_convert():
    assert convert(3, "tsp", "Tablespoons") == 1
    assert convert(1, "lb", "g") == 453.59237
    with pytest.raises(InputError, match="depends on the food"):
        convert(1, "cup", "g")
    with pytest.raises(InputError, match="Did you mean 'ounce'"):
        convert(1, "onces", "g")


@given(
    st.integers(1, 99), st.fractions(Fraction(1, 8), Fraction(7, 8), max_denominator=8), st.sampled_from(" -")
)
def test_a_mixed_number_has_its_value(whole, part, joint):
    assert parse_ingredient(f"{whole}{joint}{part} oz rum").quantity == pytest.approx(whole + float(part))


WORDS = "1 2 1/2 ½ 0 a half to or - x ( ) , / . : of cup g in cloves large cut plus each salt ²".split()


@given(st.text(max_size=40) | st.lists(st.sampled_from(WORDS), max_size=12).map(" ".join))
def test_any_text_is_read_or_flagged(line):
    read = parse_ingredient(line)
    assert read.source == line
    assert read.parsed == bool(read.name)
    assert all(0 <= start < end <= len(line) for start, end in read.spans.values())
    assert read.quantity_max is None or read.quantity < read.quantity_max


def test_the_command_writes_a_json_line_for_each_line(cli, tmp_path):
    (tmp_path / "lines.txt").write_bytes("½ cup crème fraîche\r\n\r\n???\r\n".encode("utf-8-sig"))
    result = cli("recipes", "ingredients", tmp_path / "lines.txt")
    first, second = map(json.loads, result.out.splitlines())
    assert list(first.values())[:7] == ["½ cup crème fraîche", 0.5, None, "cup", "crème fraîche", None, None]
    assert (second["source"], second["parsed"]) == ("???", False)
    assert "do not fit the grammar" in result.err
