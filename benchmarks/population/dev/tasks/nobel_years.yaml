# gold: listed subjects only
classes:
  Laureate:
    labels: [laureate, Nobel laureate, person]
  Year:
    labels: [year, years]
relations:
  won_nobel_prize_in:
    domain: Laureate
    range: Year
    labels: [won the Nobel Prize in, was awarded the Nobel Prize in]
    pairs:
      - [Marie Curie, 1903]
      - [Marie Curie, 1911]
      - [Albert Einstein, 1921]
      - [Ernest Hemingway, 1954]
      - [Nelson Mandela, 1993]
