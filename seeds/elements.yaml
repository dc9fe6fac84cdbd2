# A class with lower-case names: write the seeds as they appear in the middle of a sentence.
# Score a run with `populator evaluate runs/elements.db --gold seeds/gold/elements.csv`.
classes:
  Element:
    labels: [element, elements, chemical element]
    instances: [oxygen, iron, sodium, neon, uranium]
