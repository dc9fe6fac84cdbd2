classes:
  Seasoning:
    labels: [spice, spices, herb, herbs]
    instances: [cinnamon, black pepper, cumin, basil, nutmeg]
