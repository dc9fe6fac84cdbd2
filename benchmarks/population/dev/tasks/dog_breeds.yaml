classes:
  Breed:
    labels: [dog breed, dog breeds, breed, breeds]
    instances: [German Shepherd, Labrador Retriever, Poodle, Beagle, Dachshund]
