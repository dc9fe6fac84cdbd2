classes:
  Disease:
    labels: [disease, diseases]
    instances: [malaria, cholera, tuberculosis, measles, yellow fever]
