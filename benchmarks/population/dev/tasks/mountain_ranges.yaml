# gold: listed subjects only
classes:
  Mountain:
    labels: [mountain, mountains, peak, peaks]
  Range:
    labels: [mountain range, range, ranges]
relations:
  part_of:
    domain: Mountain
    range: Range
    labels: [in, part of]
    functional: true
    pairs:
      - [Mount Everest, Himalayas]
      - [Mont Blanc, Alps]
      - [Aconcagua, Andes]
      - [K2, Karakoram]
      - [Mount Whitney, Sierra Nevada]
