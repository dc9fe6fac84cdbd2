classes:
  Element:
    labels: [element, elements, chemical element]
  Symbol:
    labels: [symbol, symbols, chemical symbol]
relations:
  has_symbol:
    domain: Element
    range: Symbol
    functional: true
    inverse_functional: true
    pairs:
      - [iron, Fe]
      - [gold, Au]
      - [sodium, Na]
      - [oxygen, O]
      - [copper, Cu]
