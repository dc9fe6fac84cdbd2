# gold: listed subjects only
classes:
  River:
    labels: [river, rivers]
relations:
  tributary_of:
    domain: River
    range: River
    labels: [tributary of, flows into]
    pairs:
      - [Missouri, Mississippi]
      - [Ohio, Mississippi]
      - [Moselle, Rhine]
      - [Yamuna, Ganges]
      - [Marne, Seine]
