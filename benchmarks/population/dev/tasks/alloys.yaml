# gold: listed subjects only
classes:
  Alloy:
    labels: [alloy, alloys]
  Element:
    labels: [metal, metals, element, elements]
relations:
  contains:
    domain: Alloy
    range: Element
    labels: [contains, alloy of]
    pairs:
      - [bronze, tin]
      - [brass, zinc]
      - [steel, iron]
      - [stainless steel, chromium]
      - [sterling silver, copper]
