classes:
  Airline:
    labels: [airline, airlines]
    instances: [British Airways, Lufthansa, Qantas, American Airlines, Air France]
