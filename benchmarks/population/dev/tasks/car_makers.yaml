classes:
  CarManufacturer:
    labels: [car manufacturer, car manufacturers, automaker, automakers, car maker]
    instances: [Toyota, Ford, Volkswagen, Fiat, General Motors]
