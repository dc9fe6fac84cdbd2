# gold: listed subjects only
classes:
  Organisation:
    labels: [international organization, organization, organizations]
  Country:
    labels: [country, countries, member state]
relations:
  has_member:
    domain: Organisation
    range: Country
    labels: [has member, members]
    pairs:
      - [NATO, Turkey]
      - [European Union, France]
      - [OPEC, Saudi Arabia]
      - [ASEAN, Thailand]
      - [Mercosur, Argentina]
