# From two restaurant chains, find others and the countries where they operate.
# After the Burger King case study in "Information extraction from the web using a search engine".
# That study searched the web; an encyclopedia says much less about where a chain operates.
classes:
  Restaurant:
    labels: [restaurant, restaurants]
    instances: [McDonald's, KFC]
    # Text puts places and cuisines where it puts chains: "a Vienna restaurant", "Chinese restaurants".
    exclude: [places, nationalities]
  Country:
    labels: [country, countries]
    instances: countries.txt  # one name a line; the path is relative to this file
    complete: true  # accept no new countries
relations:
  operates_in:  # many to many, so neither functional nor inverse_functional
    domain: Restaurant
    range: Country
    labels: [operates in]
    pairs:
      - [McDonald's, China]
      - [McDonald's, France]
      - [McDonald's, India]
      - [KFC, Japan]
      - [KFC, China]
