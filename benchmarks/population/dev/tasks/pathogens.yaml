# gold: listed subjects only
classes:
  Disease:
    labels: [disease, diseases, infection]
  Pathogen:
    labels: [pathogen, pathogens, bacterium, virus, parasite]
relations:
  caused_by:
    domain: Disease
    range: Pathogen
    labels: [caused by]
    pairs:
      - [tuberculosis, Mycobacterium tuberculosis]
      - [cholera, Vibrio cholerae]
      - [AIDS, HIV]
      - [malaria, Plasmodium]
      - [plague, Yersinia pestis]
