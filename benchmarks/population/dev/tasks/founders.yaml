# gold: listed subjects only
classes:
  Company:
    labels: [company, companies]
  Person:
    labels: [founder, founders, entrepreneur]
relations:
  founded_by:
    domain: Company
    range: Person
    labels: [founded by]
    pairs:
      - [Microsoft, Bill Gates]
      - [Apple, Steve Jobs]
      - [Google, Larry Page]
      - [Ford Motor Company, Henry Ford]
      - [Walmart, Sam Walton]
