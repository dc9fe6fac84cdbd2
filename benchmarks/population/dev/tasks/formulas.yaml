# gold: listed subjects only
classes:
  Compound:
    labels: [compound, compounds, chemical compound]
  Formula:
    labels: [formula, chemical formula]
relations:
  has_formula:
    domain: Compound
    range: Formula
    functional: true
    pairs:
      - [water, H2O]
      - [carbon dioxide, CO2]
      - [sodium chloride, NaCl]
      - [ammonia, NH3]
      - [sulfuric acid, H2SO4]
