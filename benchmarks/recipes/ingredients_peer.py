"""ingredient-parser-nlp on the JSON list of lines on standard input. `ingredients.py` runs this."""

import json
import sys
import time

from ingredient_parser import parse_ingredient


def reading(parsed):
    amount = next(iter(parsed.amount), None)
    amount = getattr(amount, "amounts", [amount])[0]
    quantity = None if amount is None or isinstance(amount.quantity, str) else float(amount.quantity)
    return [
        quantity,
        amount and str(amount.unit).replace("_", " "),
        " ".join(name.text for name in parsed.name),
    ]


lines = json.load(sys.stdin)
parse_ingredient("1 cup flour")  # loads the model
started = time.process_time()
results = [parse_ingredient(line, string_units=True, separate_names=False) for line in lines]
seconds = time.process_time() - started
json.dump({"seconds": seconds, "readings": list(map(reading, results))}, sys.stdout)
