# A class: find more countries from five examples.
# Score a run with `populator evaluate runs/countries.db --gold seeds/gold/countries.csv`.
classes:
  Country:
    labels: [country, countries]  # how text names the class, as in "countries such as France"
    instances: [France, Japan, Brazil, Kenya, Canada]
